"""Checks that a folder is a Pi's boot partition, and puts the package and the first-boot script on it."""

import hashlib
import io
import shutil
import tarfile
from pathlib import Path

from kiosk.card.first_run import add_to_cloud_config, add_to_script
from vision.files import write_atomically

PROJECT = Path(__file__).parents[2]
PACKED = ("pyproject.toml", "README.md", "LICENSE", "hardware", "kiosk", "vision", "systemd")
FOLDER, PACKAGE, SCRIPT = "dice-kiosk", "dice-kiosk.tar.gz", "first-boot.sh"
# Whichever the card has first: an Imager that writes firstrun.sh leaves user-data as it came.
FIRST_RUN = {"firstrun.sh": add_to_script, "user-data": add_to_cloud_config}
LARGEST_FIRST_RUN = 1_000_000  # bytes
SPARE_ROOM = 1_000_000  # bytes, for the report of the install
WHICH_SYSTEM = "write the newest Raspberry Pi OS Lite (64-bit) with Raspberry Pi Imager"


class CardError(Exception):
    """The card cannot be prepared. The message names the cause in one line."""


def prepare(boot: Path) -> None:
    """Writes inside `boot` alone, and only once every check has passed. It can be done again."""
    try:
        _check(boot)
        first_run, text = _first_run(boot)
        package = _package()
        files = {
            PACKAGE: package,
            f"{PACKAGE}.sha256": f"{hashlib.sha256(package).hexdigest()}  {PACKAGE}\n".encode(),
            SCRIPT: (PROJECT / "systemd" / SCRIPT).read_bytes(),
        }
        if shutil.disk_usage(boot).free < len(package) + SPARE_ROOM:
            raise CardError(f"{boot} is too full for the package, which is {len(package) // 10**6} MB")
        for name, content in files.items():
            write_atomically(boot / FOLDER / name, content)
        write_atomically(first_run, text.encode())  # last, so that it never names a script that is missing
    except OSError as error:
        raise CardError(f"{error.filename or boot}: {error.strerror}") from error


def _check(boot: Path) -> None:
    names = {path.name.lower() for path in boot.iterdir()}
    has_firmware = any(name.startswith(("bcm27", "kernel", "start")) for name in names)
    if not (has_firmware and {"config.txt", "cmdline.txt"} <= names):
        raise CardError(f"{boot} is not a Raspberry Pi's boot partition: give the card's drive called bootfs")
    if any(name.startswith("kernel7") for name in names):
        raise CardError(f"{boot} holds a 32-bit system: {WHICH_SYSTEM}")
    if (boot / FOLDER).is_symlink():
        raise CardError(f"{boot / FOLDER} is a link, which would lead off the card")
    if (boot / FOLDER / "install.log").exists() and not (boot / FOLDER / PACKAGE).exists():
        raise CardError(f"{boot} has installed the kiosk already: upgrade it with systemd/install.sh")


def _first_run(boot: Path) -> tuple[Path, str]:
    """Imager's file, and its text with our command added."""
    for name, add in FIRST_RUN.items():
        if (path := boot / name).is_file():
            if path.stat().st_size > LARGEST_FIRST_RUN:
                raise CardError(f"{path} is larger than the limit of {LARGEST_FIRST_RUN // 10**6} MB")
            try:
                return path, add(path.read_bytes().decode("utf-8-sig"))
            except ValueError as error:
                cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else error
                raise CardError(f"{path} cannot be used: {cause}") from None
    raise CardError(f"{boot} runs nothing at its first boot: {WHICH_SYSTEM}")


def _package() -> bytes:
    if not (PROJECT / "systemd" / SCRIPT).is_file():
        raise CardError("this copy of the kiosk has no installer: run `card` from a clone of the project")
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as archive:
        for name in PACKED:
            archive.add(PROJECT / name, name, filter=_for_the_pi)
    return packed.getvalue()


def _for_the_pi(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """Leaves out caches and hidden files, and the owner and permissions that a file has here."""
    name = Path(member.name).name
    if name == "__pycache__" or name.startswith("."):
        return None
    member.uid, member.gid, member.uname, member.gname = 0, 0, "root", "root"
    member.mode = 0o755 if member.isdir() or name.endswith(".sh") else 0o644
    return member
