PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4

.PHONY: setup environment lab demo test test-slow lint bench

setup: environment
	@$(MAKE) --no-print-directory --silent $(READY)

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 15))'

# An environment that an old or a removed Python made is made again.
environment:
	@$(BIN)/python $(NEW_ENOUGH) 2>/dev/null && exit 0; \
	$(PYTHON) $(NEW_ENOUGH) || { echo 'This needs Python 3.15 or later: try make PYTHON=python3.15' >&2; exit 1; }; \
	$(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 1; }

$(READY): pyproject.toml constraints.txt
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

lab: setup
	$(BIN)/course lab

demo: setup
	$(BIN)/course demo

test: setup
	$(PYTEST) -m "not slow"

test-slow: setup
	$(PYTEST) -m slow

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m benchmarks
