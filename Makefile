PYTHON ?= python3
ART ?= ../shared/train
BIN := .venv/bin

.PHONY: run demo test train bench always
run: .venv/play-installed
	$(BIN)/cardref $(ARGS)

demo: .venv/play-installed
	$(BIN)/cardref demo $(ARGS)

# There are more workers than two cores, since many tests wait on a film or a browser.
test: .venv/test-installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

train: .venv/train-installed
	$(BIN)/python -m models train $(ART) $(ARGS)

bench: .venv/test-installed
	$(BIN)/python -m benchmarks.speed --art $(ART) --homes $(ART)/../check/homes $(ARGS)
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.taps

# .venv is made again unless its last install ended well, its Python still runs its pip, and that
# Python is the one asked for, if any is.
WHICH_PYTHON := -c 'import sys; print(sys.base_prefix, sys.version)'
ASKED_FOR := $(if $(filter file,$(origin PYTHON)),$(BIN)/python,$(PYTHON))
SOUND := $(shell { ls .venv/*-installed && test ! -e .venv/installing && $(BIN)/pip --version \
	&& test "$$($(BIN)/python $(WHICH_PYTHON))" = "$$($(ASKED_FOR) $(WHICH_PYTHON))"; \
	} >/dev/null 2>&1 && echo yes)

.venv/pyvenv.cfg: $(if $(SOUND),,always)
	$(PYTHON) -m venv --clear .venv

.venv/%-installed: pyproject.toml .venv/pyvenv.cfg
	touch .venv/installing
	$(BIN)/pip install --prefer-binary -e '.$(if $(filter-out play,$*),[$*])'
	rm .venv/installing
	touch $@

node_modules/installed: package.json
	npm install --no-audit --no-fund
	touch $@
