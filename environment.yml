# Create this from the project's folder: micromamba create -f environment.yml
name: curve-fitting
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - ipywidgets>=8.1.5
  - jupyterlab>=4.2.5
  - matplotlib-base>=3.9.2
  - numpy>=2.0.2
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - scipy>=1.13.1
  - tqdm>=4.66.5
  - pip
  - pip:
      - --editable .[test]
