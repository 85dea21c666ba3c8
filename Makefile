# Each target makes the virtual environment that it needs.
PYTHON ?= python3
RUN := .venv-run/bin
DEV := .venv/bin
SOURCES := pyproject.toml setup.py $(shell find csrc fastsudoku -name '*.[ch]' -o -name '*.pyx' -o -name '*.px[di]')
PYTHON_SOURCES := $(shell find fastsudoku -name '*.py')

.PHONY: run test lint build bench bench-save bench-check clean

run: .venv-run/installed
	$(RUN)/fastsudoku examples/puzzle.txt

test: build
	$(DEV)/python -m pytest -q -n 2 $(ARGS)

lint: build
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/mypy tests/typed_calls.py
	$(DEV)/lint-imports --no-cache

bench: build
	$(DEV)/python -m pytest benchmarks --benchmark-columns=min,median,rounds $(ARGS)

bench-save: build
	$(DEV)/python -m benchmarks.guard save $(ARGS)

bench-check: build
	$(DEV)/python -m benchmarks.guard check $(ARGS)

build: .venv/built

clean:
	rm -rf .venv .venv-run build dist *.egg-info fastsudoku/_native/*.so

.venv-run/installed: $(SOURCES) $(PYTHON_SOURCES)
	$(PYTHON) -m venv .venv-run
	$(RUN)/python -m pip install --quiet .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	FASTSUDOKU_BUILD=none $(DEV)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# In place and incremental. A compile error stops here, where an install would fall back.
.venv/built: .venv/installed $(SOURCES)
	FASTSUDOKU_BUILD=$(or $(FASTSUDOKU_BUILD),required) $(DEV)/python setup.py --quiet build_ext --inplace
	touch $@
