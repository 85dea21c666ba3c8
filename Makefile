# Each target makes or updates what it needs: the virtual environment .venv, and the extensions, built in place.
PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := FASTSUDOKU_BUILD=none $(BIN)/python -m pip install --quiet --disable-pip-version-check
# $(1) is the default for FASTSUDOKU_BUILD. setup.py compiles only what has changed.
build_in_place = FASTSUDOKU_BUILD=$(or $(FASTSUDOKU_BUILD),$(1)) $(BIN)/python setup.py --quiet build_ext --inplace

.PHONY: run test lint docs build bench bench-save bench-check clean

# With no compiler this falls back to a slower back end, as an install does.
run: .venv/installed
	@$(call build_in_place,optional)
	$(BIN)/fastsudoku examples/puzzle.txt

# A compile error stops here.
build: .venv/installed-dev
	@$(call build_in_place,required)

test: build
	$(BIN)/python -m pytest -q -n 2 $(ARGS)

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy tests/typed_calls.py
	$(BIN)/lint-imports --no-cache

# Sphinx writes a page for each public name into docs/api/, and never removes an old one.
docs: build
	rm -rf docs/api build/docs
	$(BIN)/sphinx-build -q -W --keep-going -b html docs build/docs
	@echo "The manual is at build/docs/index.html"

bench: build
	$(BIN)/python -m pytest benchmarks --benchmark-columns=min,median,rounds $(ARGS)

bench-save: build
	$(BIN)/python -m benchmarks.guard save $(ARGS)

bench-check: build
	$(BIN)/python -m benchmarks.guard check $(ARGS)

clean:
	rm -rf .venv build dist docs/api *.egg-info
	find fastsudoku -name '*.so' -delete

.venv/installed: pyproject.toml
	@echo "Installing fastsudoku's dependencies and Cython in .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP_INSTALL) --editable . 'Cython>=3.1' 'setuptools>=77'
	@touch $@

.venv/installed-dev: .venv/installed
	@echo "Installing the optional libraries and the test tools in .venv, which takes a minute or two"
	@$(PIP_INSTALL) --editable '.[dev]'
	@touch $@
