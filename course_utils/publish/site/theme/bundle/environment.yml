name: course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - --requirement requirements.txt
