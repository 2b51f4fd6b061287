PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup lab demo test lint bench

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

lab: setup
	$(BIN)/course lab

demo: setup
	$(BIN)/course demo

test: setup
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: setup
	$(BIN)/python -m benchmarks
