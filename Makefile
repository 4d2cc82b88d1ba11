# Every target sets up .venv first, so a fresh clone needs only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
VM_TOOLS := dosfstools e2fsprogs fdisk git mmdebstrap mtools python3-pip qemu-system-x86 qemu-utils tesseract-ocr
ARM_TOOLS := mmdebstrap qemu-user-static

.PHONY: play card test test-vm test-arm lint screenshots models voice check-voice

play: $(BIN)/dice-kiosk
	$(BIN)/dice-kiosk play

# BOOT is the boot partition of a card that Raspberry Pi Imager has just written.
card: $(BIN)/dice-kiosk
	$(BIN)/dice-kiosk card "$(or $(BOOT),$(error give the card's drive, as in: make card BOOT=/Volumes/bootfs))"

test: .venv/has-test
	$(BIN)/pytest -q -n auto

# The real installer and service, in a virtual machine. Needs Debian 12 on x86-64, and root.
test-vm: .venv/has-test
	dpkg --status $(VM_TOOLS) >/dev/null 2>&1 || { apt-get update && apt-get install -y --no-install-recommends $(VM_TOOLS); }
	tests/vm/build_image.sh build/vm
	$(BIN)/pytest --exitfirst --verbose --tb=short tests/vm/check_installed_kiosk.py

# The reader on Debian 13's arm64 packages, against this machine's. Needs Debian 12 on x86-64, and root.
test-arm: .venv/has-test
	dpkg --status $(ARM_TOOLS) >/dev/null 2>&1 || { apt-get update && apt-get install -y --no-install-recommends $(ARM_TOOLS); }
	tests/vm/build_arm_root.sh build/arm
	$(BIN)/pytest --exitfirst --verbose --tb=short tests/vm/check_arm64.py

# mypy needs PyTorch to check the training code.
lint: .venv/has-lint .venv/has-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: $(BIN)/dice-kiosk
	$(BIN)/python -m docs.images.make

models: .venv/has-train
	$(BIN)/python -m vision.training $(if $(DICE_PHOTOS),--dice-photos $(DICE_PHOTOS))
	$(BIN)/python -m vision.training.following

voice: .venv/has-voice
	$(BIN)/python -m kiosk.voice_tools.record

check-voice: .venv/has-voice
	$(BIN)/python -m kiosk.voice_tools.check

$(BIN)/dice-kiosk: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-%: $(BIN)/dice-kiosk
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
