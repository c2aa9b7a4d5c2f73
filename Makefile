PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint infra/constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: help demo test slow-test lint docs wheel-test lowest-test bench quick-bench constraints

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: $(VENV)/.installed ## Run the pipeline on 3,824 real articles
	$(BIN)/relgrams demo

test: $(VENV)/.developing ## Run the tests, but for the slow ones
	$(PYTEST) -m 'not slow'

slow-test: $(VENV)/.developing ## Run the tests that start and kill workers, servers and runs
	$(PYTEST) -m slow

lint: $(VENV)/.developing ## Check style, types and the layers' imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.developing ## Write the manual's generated pages
	$(BIN)/python docs/generate.py

wheel-test: $(VENV)/.developing ## Build a wheel, install it elsewhere and run a slice of the demo
	bash .ci/try-wheel $(abspath $(BIN))/python

lowest-test: $(VENV)/.developing ## Run the tests with the lowest versions that pyproject.toml admits
	bash infra/try-lowest $(abspath $(BIN))/python

bench: $(VENV)/.developing ## Measure every published figure: make bench DATA=FOLDER
	bash benchmarks/all.sh $(abspath $(BIN))/python $(DATA)

quick-bench: $(VENV)/.developing ## Measure the main figures in half an hour: make quick-bench DATA=FOLDER
	bash benchmarks/all.sh $(abspath $(BIN))/python $(DATA) quick

constraints: $(VENV)/.developing ## Pin the versions that are installed now
	$(BIN)/python -m pip list --format freeze --exclude relgrams --exclude pip | sed 's/+.*//' > infra/constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("relgrams needs Python 3.11 or newer: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml infra/constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a few minutes."
	$(INSTALL) .
	@touch $@

$(VENV)/.developing: pyproject.toml infra/constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a few minutes."
	$(INSTALL) '.[dev]'
	@touch $(VENV)/.installed $@
