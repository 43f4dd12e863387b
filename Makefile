PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4
RENDERER := ggui_sessions/renderer
BUNDLE := ggui_sessions/static/ggui_sessions/built/runtime.js
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run install test test-slow lint bench docs pin

run: install
	@$(BIN)/python manage.py serve --demo $(ARGS)

install: $(BUNDLE)

test: install
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: install
	$(PYTEST) -m slow $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	GGUI_DATA_DIR=.venv/lint $(BIN)/python -m mypy
	$(BIN)/lint-imports --no-logo
	GGUI_DATA_DIR=.venv/lint $(BIN)/python manage.py makemigrations --check --dry-run
	cd $(RENDERER) && for check in "fmt --check" lint "check . ../demo/blueprints"; do ../../$(BIN)/deno $$check || exit; done

bench: install
	$(BIN)/python -m bench $(ARGS)

docs: install
	$(BIN)/python docs/generate.py

# After a change to the dependencies in pyproject.toml. ARGS=--upgrade moves every pin.
pin: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate \
		--custom-compile-command "make pin" --output-file requirements.txt pyproject.toml $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv --requirements requirements.txt --editable .
	@touch $@

$(BUNDLE): .venv/installed ggui_sessions/protocol/views/vocabulary.json $(shell find $(RENDERER) -type f -not -name '*.pyc')
	$(BIN)/python $(RENDERER)/build.py
