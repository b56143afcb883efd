# Each target installs what it needs into .venv. Only Python 3.11 or later and make must be there,
# and for `lint`, Node.js.

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/pip$(if $(filter Windows_NT,$(OS)),.exe)

# The tests fill the cores, so OpenCV's threads would only spin. Each process that they start would
# compile the package anew, were Python told not to keep bytecode.
PYTEST := OPENCV_FOR_THREADS_NUM=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto

.PHONY: demo test test-browser lint soak benchmark clean

demo: $(VENV)/.installed
	$(BIN)/table-assistant demo $(ARGS)

test: $(VENV)/.installed-dev
	$(PYTEST) --ignore tests/browser $(ARGS)

test-browser: $(VENV)/.installed-dev
	$(PYTEST) tests/browser $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.3.8 lint --error-on-warnings table_assistant/web/static/*.js
	npx --yes --package typescript@5.9.3 tsc --project table_assistant/web/jsconfig.json

soak: $(VENV)/.installed-dev
	TABLE_ASSISTANT_SOAK=1 $(PYTEST) $(ARGS)

benchmark: $(VENV)/.installed-dev
	$(BIN)/table-assistant benchmark $(ARGS)
	$(BIN)/python -m tests.phones.benchmark
	$(BIN)/python -m tests.store.benchmark
	$(BIN)/python -m tests.simulator.survey
	$(BIN)/python -m tests.screens.scoring_effort

clean:
	rm -rf $(VENV) .venv-bookworm build dist *.egg-info .mypy_cache .pytest_cache .ruff_cache .hypothesis

# pip is the target because a venv that failed half-way has a python but no pip.
$(PIP):
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed. Install it, or run: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(PIP)
	$(PIP) install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q table_assistant
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(PIP)
	$(PIP) install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.installed
