PYTHON ?= python3
OUTSIDE_ART := ../shared/train
DRAWN_ART := runs/drawn-art
ART ?= $(or $(wildcard $(OUTSIDE_ART)),$(DRAWN_ART))
HOMES := $(wildcard $(ART)/../check/homes $(ART)/../check/families)
# Torch and the browsers' drivers take some 6 GB, so they have an environment of their own.
BIN := .venv/bin
FULL := .venv-full/bin
# The bundler takes in any optional package that it finds, so its environment has none.
APP := .venv-app/bin

.PHONY: run demo app test-app test test-all all-types test-slow train bench art always
run: .venv/play-installed
	$(BIN)/cardref $(ARGS)

demo: .venv/play-installed
	$(BIN)/cardref demo $(ARGS)

app: .venv-app/app-installed
	$(APP)/pyinstaller --noconfirm --log-level WARN bundle/card-referee.spec

test-app: app .venv/test-installed
	$(BIN)/pytest -s bundle/test_app.py $(ARGS)

# There are more workers than two cores, since many tests wait on a film or a browser.
PYTEST := pytest -n 3 --dist worksteal

test: .venv/test-installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy translation vision referee datasets
	$(BIN)/lint-imports
	npm run --silent check
	$(BIN)/$(PYTEST) -m "not slow" $(ARGS)

test-all:
	$(MAKE) --jobs 2 test .venv-full/all-installed
	$(MAKE) --jobs 2 all-types test-slow

all-types: .venv-full/all-installed
	$(FULL)/mypy --cache-dir .mypy_cache/full

test-slow: .venv-full/all-installed node_modules/installed
	$(FULL)/$(PYTEST) -m slow $(ARGS)

train: .venv-full/train-installed art
	$(FULL)/python -m models train $(ART) $(ARGS)

bench: .venv-full/all-installed art
	$(FULL)/python -m benchmarks.speed --art $(ART) $(addprefix --homes ,$(HOMES)) $(ARGS)
	$(FULL)/python -m benchmarks.history
	$(FULL)/python -m benchmarks.taps

ifeq ($(ART),$(DRAWN_ART))
art: $(DRAWN_ART)/decks/decks.tsv
	@echo "This uses drawn art alone. Outside art and photos do better: see docs/training.md."
endif

$(DRAWN_ART)/decks/decks.tsv: | .venv-full/train-installed
	$(FULL)/python -m datasets.art.drawn $(DRAWN_ART)

# An environment is made again unless its last install ended well, its Python still runs its pip,
# and that Python is the one asked for, if any is.
WHICH_PYTHON := -c 'import sys; print(sys.base_prefix, sys.version)'
asked_for = $(if $(filter file,$(origin PYTHON)),$1/bin/python,$(PYTHON))
unless_sound = $(shell { ls $1/*-installed && test ! -e $1/installing && $1/bin/pip --version \
	&& test "$$($1/bin/python $(WHICH_PYTHON))" = "$$($(asked_for) $(WHICH_PYTHON))"; \
	} >/dev/null 2>&1 || echo always)

.venv/pyvenv.cfg: $(call unless_sound,.venv)
.venv-full/pyvenv.cfg: $(call unless_sound,.venv-full)
.venv-app/pyvenv.cfg: $(call unless_sound,.venv-app)
.venv/pyvenv.cfg .venv-full/pyvenv.cfg .venv-app/pyvenv.cfg:
	$(PYTHON) -m venv --clear $(@D)

# Python compiles the few modules that are used as it first meets them, and must keep the result.
unexport PYTHONDONTWRITEBYTECODE
define install
touch $(@D)/installing
$(@D)/bin/pip install --prefer-binary --no-compile -e '.$(if $(filter-out play,$*),[$*])'
rm $(@D)/installing
touch $@
endef

.venv/%-installed: pyproject.toml .venv/pyvenv.cfg
	$(install)

.venv-full/%-installed: pyproject.toml .venv-full/pyvenv.cfg
	$(install)

.venv-app/%-installed: pyproject.toml .venv-app/pyvenv.cfg
	$(install)

node_modules/installed: package.json
	npm install --no-audit --no-fund
	touch $@
