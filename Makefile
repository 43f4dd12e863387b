PYTHON ?= python3
NEWEST_PYTHON ?= $(PYTHON)
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
RENDERER := ggui_sessions/renderer
BUNDLE := ggui_sessions/static/ggui_sessions/built/runtime.js
BUNDLE_SOURCES := $(wildcard ggui_sessions/protocol/*/*.json ggui_sessions/locale/*.p[oy]) $(shell find $(RENDERER) -type f -not -name '*.pyc')
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
UV_INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python .venv
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run install test test-slow test-versions lint bench docs messages pin

# This installs no development tools. Where they are installed already, they rebuild the bundles.
run: $(if $(wildcard .venv/installed),install,.venv/server-installed)
	@$(BIN)/python manage.py serve --demo $(ARGS)

install: $(BUNDLE)

test: install
	cd $(RENDERER) && ../../$(BIN)/deno task --quiet test
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: install
	$(PYTEST) -m slow $(ARGS)

# The main loop on the lowest declared versions, then on the newest that NEWEST_PYTHON can have.
test-versions: install
	.ci/versions lowest-direct $(BIN)/python
	.ci/versions highest $(NEWEST_PYTHON)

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
	$(BIN)/mkdocs build --config-file docs/scripts/mkdocs.yml
	@echo "Open dist/manual/index.html"

# After a change to the words that people read. ARGS=it adds a language.
messages: .venv/installed
	$(BIN)/python -m ggui_sessions.locale.refresh $(ARGS)

# After a change to the dependencies in pyproject.toml. ARGS=--upgrade moves every pin.
pin: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate \
		--custom-compile-command "make pin" --output-file requirements.txt pyproject.toml $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(PIP_INSTALL) uv

# Installing the project builds the bundles. Deno stays outside .venv, and uv is removed again.
.venv/server-installed: requirements.txt pyproject.toml $(BUNDLE_SOURCES) | $(BIN)/pip
	$(PIP_INSTALL) uv
	$(UV_INSTALL) --constraints requirements.txt --reinstall-package ggui-sessions --editable .
	$(BIN)/uv pip uninstall --quiet --python .venv uv
	@touch $@

.venv/installed: requirements.txt pyproject.toml | $(BIN)/uv
	$(UV_INSTALL) --requirements requirements.txt --editable .
	@touch $@

$(BUNDLE): .venv/installed $(BUNDLE_SOURCES)
	$(BIN)/python $(RENDERER)/build.py
