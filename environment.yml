# From the repository's folder: conda env create -f environment.yml && conda activate crossval
name: crossval
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - jupyterlab>=4.6
  - matplotlib-base>=3.10
  - myst-parser>=4
  - nbgrader>=0.9.5,<0.10
  - nbval
  - nh3>=0.3
  - numpy>=2
  - pandas>=3.0
  - plotly>=6
  - pooch>=1.8
  - pytest
  - pytest-xdist
  - scikit-learn>=1.9
  - seaborn>=0.13
  - sphinx-book-theme>=1.1
  - typer>=0.16
  - pip
  # The course itself, with what pyproject.toml lists beyond the above. conda-forge lacks some of
  # them, such as the packages that carry reveal.js and MathJax.
  - pip:
      - --editable .[dev]
