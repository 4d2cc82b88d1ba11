# Every target sets up .venv first, so a fresh clone needs only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint screenshots models

play: $(BIN)/dice-kiosk
	$(BIN)/dice-kiosk play

test: .venv/has-test
	$(BIN)/pytest -q -n auto

# mypy needs PyTorch to check the training code.
lint: .venv/has-lint .venv/has-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: $(BIN)/dice-kiosk
	$(BIN)/python -m docs.images.make

models: .venv/has-train
	$(BIN)/python -m vision.training

$(BIN)/dice-kiosk: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-%: $(BIN)/dice-kiosk
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
