PYTHON ?= python3
ART ?= ../shared/train
BIN := .venv/bin

.PHONY: run demo test train bench
run: .venv/play-installed
	$(BIN)/cardref $(ARGS)

demo: .venv/play-installed
	$(BIN)/cardref demo $(ARGS)

test: .venv/test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

train: .venv/train-installed
	$(BIN)/python -m models train $(ART) $(ARGS)

bench: .venv/test-installed
	$(BIN)/python -m benchmarks.speed --art $(ART) $(ARGS)
	$(BIN)/python -m benchmarks.history

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/play-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

.venv/%-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e '.[$*]'
	touch $@
