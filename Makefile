# `make demo` and `make test` do all their own set-up. They need Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo install test lint bench accuracy soak movielens

demo: install
	@$(BIN)/supplygraph demo $(if $(IWSC),"$(IWSC)")
	@echo "For the supplygraph command in this shell: source .venv/bin/activate"

install: .venv/.product

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

accuracy soak: .venv/.dev
	$(BIN)/python -m benchmarks.$@

bench: .venv/.bench
	$(BIN)/python -m benchmarks.speed $(SIZES)

movielens: .venv/.bench
	$(BIN)/python -m benchmarks.movielens

# A stamp is touched last, so that an interrupted install is done again.
.venv/.product: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	@echo "Installing supplygraph and its dependencies into .venv; this takes a minute or two"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --editable .
	@$(BIN)/python -m supplygraph.server.java || { echo "No Java 17 or 21 found; installing one"; $(INSTALL) --editable '.[java]'; }
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.product
	$(INSTALL) --editable '.[$*]'
	@touch $@
