BIN := .venv/bin
READY := .venv/ready
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null
# The python3 of macOS is 3.9, and often has a newer one beside it.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python3.10; \
	do $$name $(IS_RECENT) && echo $$name && break; done)
RECENT = $(shell $(or $(PYTHON),false) $(IS_RECENT) && echo ok)
TOO_OLD := Python 3.10 or newer is needed. Install it from python.org, then run make again

.PHONY: play test test-web quick lint check profile build deploy monitor bench pictures speed figures difficulty room clean

play check profile deploy monitor bench: $(READY)
	$(BIN)/gbsnake $@ $(ARGS)

# Without ARGS it renews all that is built and committed: the cartridge and the two pages.
build: $(READY)
	$(BIN)/gbsnake build $(or $(ARGS),--out cartridge --web docs/index.html)
	$(if $(ARGS),,$(BIN)/gbsnake workshop docs/workshop.html)

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# In a real browser. It needs Chromium or Chrome, and npm, and fetches the rest into .venv.
test-web: $(READY)-for-web
	$(BIN)/python tests/web/browser_kit.py
	$(BIN)/python tests/workshop/library_kit.py
	$(BIN)/pytest tests/web tests/workshop $(ARGS)

# For a change in snake/. It leaves out the tests that pin the released game, and names a few
# rules that no longer hold, and says why.
quick: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -q --tb=no -rN --maxfail=5 \
		-m "not slow and not released" tests/game $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy one-file/code.py  # apart, since each of these has a code.py too
	$(BIN)/mypy examples/breakout/*.py
	$(BIN)/mypy examples/starter/*.py

pictures: $(READY)
	$(BIN)/python tools/scripts/pictures.py
	$(BIN)/python tools/scripts/lessons.py

speed figures difficulty room: $(READY)
	$(BIN)/python tools/scripts/$@.py $(ARGS)

clean:
	rm -rf .venv .hypothesis .mypy_cache .pytest_cache .ruff_cache

$(READY): pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

$(READY)-for-web: $(READY)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[test-web]"
	touch $@

# A .venv is made afresh if its Python is too old or gone, or if its folder has moved.
ifneq ($(shell $(BIN)/python $(IS_RECENT) && $(BIN)/pip --version >/dev/null 2>&1 && echo ok),ok)
.PHONY: fresh-venv
$(READY): fresh-venv
fresh-venv:
	$(if $(RECENT),$(PYTHON),$(error $(TOO_OLD))) -m venv --clear .venv
endif
