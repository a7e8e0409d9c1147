PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

VENDORED := $(shell find cpp/third_party -type f)
OUR_CPP := $(shell find cpp tests -path cpp/third_party -prune -o -name '*.[ch]pp' -print)
INSTALL := $(BIN)/pip install --quiet
EDITABLE := $(INSTALL) --no-build-isolation --config-settings=build-dir=build/dev \
  --config-settings=cmake.define.STORYSEG_PROBE=ON --editable
RELEASED := ab5f123

.PHONY: demo docs test test-full lint format wheel test-wheel test-windows test-sanitizers test-bench test-slow bench bench-release model adapters clean

demo: $(VENV)/.built
	$(BIN)/storyseg segment examples/bulletin.vtt

test: $(VENV)/.built $(VENV)/.test
	$(BIN)/pytest -n 2

# Everything is installed first, so that the parts which run side by side change nothing in the venv.
test-full: $(VENV)/.built $(VENV)/.test $(VENV)/.wheel $(VENV)/.bench $(VENV)/.docs
	$(MAKE) -j2 test-wheel test-sanitizers test-slow test-bench docs

test-slow: $(VENV)/.built $(VENV)/.test
	$(BIN)/pytest -m full

# The site is in build/site/. A broken link or a docstring that does not fit its function fails it.
docs: $(VENV)/.built $(VENV)/.docs
	$(BIN)/mkdocs build

lint: $(VENV)/.lint $(VENV)/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@$(BIN)/clang-format --dry-run --Werror $(OUR_CPP)

format: $(VENV)/.lint
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	@$(BIN)/clang-format -i $(OUR_CPP)

wheel: $(VENV)/.wheel
	scripts/build-wheel.sh

test-wheel: wheel
	scripts/test-wheel.sh

# Not part of test-full, for its length. It needs wine, g++-mingw-w64-x86-64-posix and micromamba.
test-windows: $(VENV)/.tools
	scripts/test-windows.sh $(ARGS)

test-sanitizers: $(VENV)/.test
	scripts/test-sanitizers.sh

# The speed benchmarks at a tiny size: they must run and agree with their peers. The others are imported.
test-bench: $(VENV)/.built $(VENV)/.bench
	$(BIN)/python scripts/import-all.py bench model_building
	$(BIN)/storyseg bench --scale 0.05 --seconds 0 >build/bench.txt
	! grep 'is skipped' build/bench.txt
	$(BIN)/python -m bench.commands --scale 0.005 >/dev/null
	$(BIN)/python -m bench.archive --scale 0.01 >/dev/null
	$(BIN)/python -m bench.index --scale 0.01 >/dev/null

bench: $(VENV)/.built $(VENV)/.bench
	$(BIN)/storyseg bench $(ARGS)

bench-release: $(VENV)/.built $(VENV)/.bench build/released/bin/storyseg
	$(BIN)/python -m bench.release build/released/bin/python $(or $(ARGS),kernels)

build/released/bin/storyseg:
	$(PYTHON) -m venv build/released
	build/released/bin/pip install --quiet torch==2.13.0 pandas git+file://$(CURDIR)@$(RELEASED)

# The titles also need the spaCy models that model_building/titles/grammar.py names.
model: $(VENV)/.built $(VENV)/.model
	$(BIN)/python -m model_building.builtin
	$(BIN)/python -m model_building.titles fit
	$(BIN)/python -m model_building.large decision

# They need a GPU. To try the recipes without one: ARGS="--steps 2 --batch 1 --output build/trial"
adapters: $(VENV)/.built $(VENV)/.model
	$(BIN)/python -m model_building.large adapters $(ARGS)

clean:
	rm -rf build dist $(VENV)

# Builds are not isolated, so that ours is incremental. Packages that come as source need setuptools.
$(VENV)/.tools:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --upgrade 'pip>=23.1' 'setuptools>=70.1' 'scikit-build-core>=0.11' 'pybind11>=2.13' cmake ninja
	touch $@

$(VENV)/.built: $(VENV)/.tools pyproject.toml CMakeLists.txt $(OUR_CPP) $(VENDORED)
	$(EDITABLE) .
	touch $@

$(addprefix $(VENV)/.,test lint wheel bench model docs): $(VENV)/.%: pyproject.toml | $(VENV)/.built
	$(EDITABLE) '.[$*]'
	touch $@
