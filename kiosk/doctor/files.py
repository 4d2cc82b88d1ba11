"""The data folder: whether it can be written, and whether the log and the profile in it are sound."""

import os
import tempfile
from pathlib import Path

from hardware.cameras import Controls
from hardware.health import Health, nearest_existing
from kiosk.doctor.finding import Finding, fail, from_message, ok, warn
from kiosk.store import StoreError, read_log
from vision.profile import Profile
from vision.types import VisionError

PROFILE = "profile"  # opened here, not through `Profiles`, which would set a damaged one aside
CALIBRATE = "Calibrate in operator mode."


def storage(data: Path, health: Health) -> Finding:
    try:
        with tempfile.TemporaryFile(dir=nearest_existing(data), buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
    except OSError as error:
        return fail(
            f"{data} cannot be written ({error.strerror}).",
            "Free some space and check the folder's owner. A card that has turned read-only is worn out.",
        )
    if damage := _damage(data):
        return fail(damage, "Start the kiosk, which restores the last backup and what it can of the rest.")
    if health.storage_warnings:
        return from_message("warn", health.storage_warnings[0])
    return ok(f"{data} has {(health.free_bytes or 0) / 1e9:.1f} GB free.")


def _damage(data: Path) -> str:
    try:
        with read_log(data) as log:
            return " ".join(log.notices)
    except StoreError as error:
        return f"The log cannot be used: {error}."


def calibration(data: Path) -> Finding:
    if not os.path.exists(data / PROFILE):  # noqa: PTH110 - never raises
        return warn("The table has not been calibrated.", CALIBRATE)
    try:
        profile = Profile.load(data / PROFILE)
    except VisionError as error:
        return fail(str(error), CALIBRATE)
    return ok(f"Calibrated for dice of {profile.die_size:.0f} pixels.")


def locked_controls(data: Path) -> Controls:
    try:
        return dict(Profile.load(data / PROFILE).camera)
    except VisionError:
        return {}
