# The README gives the same commands for those without make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DATA ?= mdtree/files/tables
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
JS := .ci/js

.PHONY: examples test test-core shortcuts lint docs figures screenshot experiments accuracy benchmark

examples:
	@PYTHONPATH=. $(PYTHON) examples/worked_trees.py
	@$(MAKE) --no-print-directory $(VENV)/.figures
	@$(MAKE) --no-print-directory $(VENV)/.graphviz
	@$(BIN)/python examples/diagrams.py

test: $(VENV)/.dev
	$(PYTEST)

# The tests of the thesis's four folders, with fewer random examples for each property.
test-core: $(VENV)/.dev
	MDTREE_EXAMPLES=10 $(PYTEST) $(foreach room,maths data tree algorithms,$(wildcard mdtree/$(room) tests/$(room)))

# After a change to a file in mdtree/shortcuts/checked.py: test the short cuts, and trust them again.
shortcuts: $(VENV)/.dev
	$(PYTEST) tests/shortcuts
	$(BIN)/python -m mdtree.shortcuts.source

lint: $(VENV)/.dev $(JS)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm --prefix $(JS) run --silent lint

docs: figures $(VENV)/.dev
	$(BIN)/python docs/course/build.py
	$(PYTHON) -m mdtree equation --markdown > docs/equations.md

figures: $(VENV)/.figures $(VENV)/.graphviz
	$(BIN)/python docs/figures/make.py
	$(BIN)/python docs/figures/course.py

screenshot: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python docs/figures/playground.py

experiments:
	@$(PYTHON) -m mdtree.experiments.chapter6

accuracy: $(VENV)/.benchmark
	$(BIN)/python tests/benchmarks/accuracy.py $(DATA)

# Only the exported playground needs npm, so the rest is timed without it.
benchmark: $(VENV)/.benchmark $(VENV)/.dev
	-@$(MAKE) --no-print-directory $(JS)/node_modules
	$(BIN)/python tests/benchmarks/speed.py $(DATA)

# The checkers of the JavaScript, and the libraries that the exported playground is tested with.
$(JS)/node_modules: $(JS)/package-lock.json
	npm --prefix $(JS) ci --silent
	@touch $@

# A stamp, since venv leaves a half-made folder behind when it fails.
$(VENV)/.made:
	@$(PYTHON) -m venv $(VENV) || { echo "On Debian or Ubuntu, install python3-venv first."; exit 1; }
	@touch $@

# This copy of Graphviz has no wheel for some systems. There we draw with dot, or with matplotlib.
$(VENV)/.graphviz: | $(VENV)/.made
	@$(BIN)/python -m pip install --only-binary :all: "pygraphviz>=2" > /dev/null 2>&1 || true
	@touch $@

# A stamp for each extra that has been installed.
$(VENV)/.%: setup.cfg | $(VENV)/.made
	@echo "Installing the $* extra into $(VENV)"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
