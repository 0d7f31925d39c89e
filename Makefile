PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: lab games setup test test-all test-slow test-site site lint bench translations notebooks pictures

# Without the test tools, some of which add menus to JupyterLab.
lab: .venv/for-lab
	$(BIN)/wordlab lab $(if $(IN),--language $(IN)) $(if $(SOLUTIONS),--solutions)

# Voilà does not stop a visitor's kernel by itself.
games: .venv/for-lab
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[web]'
	PATH="$(CURDIR)/$(BIN):$$PATH" voila notebooks/play.ipynb \
	  --MappingKernelManager.cull_idle_timeout=120 --MappingKernelManager.cull_interval=30

setup: .venv/for-tests

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile -m "not slow and not site"

test-all: lint test test-slow test-site
	$(BIN)/python -m tools.check_install wheel

test-slow: setup
	$(BIN)/pytest -n 2 -m slow

test-site: setup site
	$(BIN)/pytest -m site tests/site

# In an environment of its own, since JupyterLite's kernel would show up in JupyterLab.
site: .venv-site/ready
	.venv-site/bin/python -m tools.site $(SITE_OPTIONS)

.venv-site/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-site
	.venv-site/bin/python -m pip install --quiet -c constraints.txt -e '.[site]'
	touch $@

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: setup
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[bench]'
	$(BIN)/python -m benchmarks $(ONLY)

translations: setup
	$(BIN)/python -m tools.translations

notebooks: setup
	$(BIN)/python -m tools.run_notebooks

pictures: setup
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.film

.venv/for-tests: .venv/for-lab
	$(BIN)/python -m pip install -c constraints.txt -e '.[test]'
	touch $@

.venv/for-lab: pyproject.toml constraints.txt
	@test -x $(BIN)/pip || { \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	    echo "wordlab needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) --version 2>&1)."; \
	    echo "Name another one (make lab PYTHON=python3.12), or take the conda route:"; \
	    echo "    conda env create -f environment.yml && conda activate wordlab && wordlab lab"; \
	    exit 1; }; \
	  $(PYTHON) -m venv .venv || { \
	    echo "Python could not create .venv. On Debian or Ubuntu, install python3-venv;"; \
	    echo "or take the conda route in README.md."; \
	    exit 1; }; }
	$(BIN)/python -m pip install -c constraints.txt -e .
	touch $@
