# conda env create -f environment.yml && conda activate wordlab && wordlab lab
name: wordlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget
  - cloudpickle
  - gensim>=4.4
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - markupsafe
  - jinja2
  - matplotlib-base>=3.9
  - networkx>=3.3
  - numpy>=2
  - pandas>=3
  - platformdirs
  - polib
  - psutil
  - rapidfuzz>=3.9
  - tqdm
  - nbval
  - pytest
  - pip
  - pip:
      - chardet>=7.8  # conda-forge's is older, and misreads lists in capitals
      - jupyterlab-language-pack-fr-fr
      - jupyterlab-language-pack-pt-br
      - -e .
