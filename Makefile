# `make demo` and `make test` do all their own set-up. They need Python 3.11 to 3.14.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
BENCHMARKS := accuracy networks first_week questions sourcing ledger ledger_search replacements documents names groups map daily workbench ranking soak soak_writers

.PHONY: demo install test slow floors lint docs bench movielens $(BENCHMARKS)

demo: install
	@$(BIN)/supplygraph demo $(if $(IWSC),"$(IWSC)")
	@echo "For the supplygraph command in this shell: source .venv/bin/activate"
	@echo "To open the workbench in your browser: .venv/bin/supplygraph serve"

install: .venv/.product

# Two processes, each with a server of its own and one thread for arithmetic.
test slow floors: export OMP_NUM_THREADS = 1
test slow floors: export OPENBLAS_NUM_THREADS = 1

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile -m "not floors and not slow"

# Faults, soaks and browser runs that take too long for every change.
slow: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile -m "slow and not floors"

floors: .venv/.dev
	$(BIN)/pytest -n 2 -m floors

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.dev
	$(BIN)/python docs/generate.py

$(BENCHMARKS): .venv/.dev
	$(BIN)/python -m benchmarks.$@

bench: .venv/.bench
	$(BIN)/python -m benchmarks.speed $(SIZES)

movielens: .venv/.bench
	$(BIN)/python -m benchmarks.movielens

# A stamp is touched last, so that an interrupted install is done again.
.venv/.product: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	@echo "Installing supplygraph and its dependencies into .venv; this takes a minute or two"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --editable .
	@$(BIN)/python -m supplygraph.local_neo4j.java || { echo "No Java 17 or 21 found; installing one"; $(INSTALL) --editable '.[java]'; }
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.product
	$(INSTALL) --editable '.[$*]'
	@touch $@
