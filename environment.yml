# From the repository's folder: conda env create -f environment.yml && conda activate crossval
name: crossval
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # conda-forge lacks some of the libraries, and its builds of others come later than pip's.
  - pip:
      - --constraint constraints.txt
      - --editable .[dev]
