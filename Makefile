PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: play test lint build deploy monitor bench pictures speed clean

play build deploy monitor bench: $(READY)
	$(BIN)/gbsnake $@ $(ARGS)

test: $(READY)
	$(BIN)/pytest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pictures speed: $(READY)
	$(BIN)/python tools/$@.py

clean:
	rm -rf .venv .hypothesis .mypy_cache .pytest_cache .ruff_cache

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
