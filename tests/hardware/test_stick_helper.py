"""systemd/stick.sh, with stand-ins for the tools that touch disks. `make test-vm` runs it on a real stick."""

import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "systemd" / "stick.sh"
CARD = "/dev/mmcblk0 32000000000 "
STICK, OTHER = "/dev/sda 8000000000 usb", "/dev/sdb 8000000000 usb"
PATH = os.environ["PATH"]


@pytest.fixture
def lend(tool, tmp_path, monkeypatch):
    """Runs the script to its end, and gives its answers and the mounts and unmounts that it made."""
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{PATH}")
    calls = tmp_path / "calls"
    calls.touch()

    def lend(disks, partitions="/dev/sda \n/dev/sda1 vfat", system="", failing=""):
        for name in ("mount", "umount", "sync", "udevadm"):
            note = f'echo {name} "$@" >> "{calls}"' if "mount" in name else ""
            tool(name, f"{note}\n[ {name} != '{failing}' ]")
        tool("id", "echo 999")
        listing = "\n".join([CARD, *disks])
        tool(
            "lsblk",
            f"""case "$*" in
                *TRAN) echo '{listing}' ;;
                *"MOUNTPOINT {system}") printf '\\n/boot/firmware\\n/\\n' ;;
                *MOUNTPOINT*) printf '\\n\\n' ;;
                *FSTYPE*) echo '{partitions}' ;;
                *) [ pulled != '{failing}' ] ;;
            esac""",
        )
        command = ["bash", SCRIPT, "stick", "kiosk"]
        done = subprocess.run(command, input="", capture_output=True, text=True, cwd=tmp_path, timeout=60)
        return done.stdout.splitlines(), calls.read_text().splitlines()

    return lend


def test_a_stick_is_lent_to_the_kiosk_alone_and_then_released(lend):
    options = "nosuid,nodev,noexec,umask=077,uid=999,gid=999"
    assert lend([STICK]) == (
        ["mounted stick", "released"],
        [f"mount -t vfat -o {options} /dev/sda1 stick", "umount stick"],
    )


@pytest.mark.parametrize(
    ("partitions", "chosen"),
    [("/dev/sda exfat", "/dev/sda "), ("/dev/sda1 vfat\n/dev/sda2 exfat\n/dev/sda ", "/dev/sda2 ")],
    ids=["no partitions", "formatted by a Mac"],
)
def test_the_largest_filesystem_is_the_one_mounted(lend, partitions, chosen):
    assert chosen in lend([STICK], partitions)[1][0]


@pytest.mark.parametrize(
    ("machine", "answer"),
    [
        ({"disks": []}, "absent"),
        ({"disks": ["/dev/sda 0 usb"]}, "absent"),  # an empty card reader
        ({"disks": [STICK], "system": "/dev/sda"}, "absent"),
        ({"disks": [STICK, OTHER]}, "several"),
        ({"disks": [STICK], "partitions": "/dev/sda \n/dev/sda1 ntfs"}, "unreadable"),
    ],
)
def test_nothing_is_mounted_without_exactly_one_usable_stick(lend, machine, answer):
    assert lend(**machine) == ([answer], [])


def test_a_pi_that_boots_from_usb_still_finds_the_stick(lend):
    assert lend([STICK, OTHER], system="/dev/sdb")[0] == ["mounted stick", "released"]


def test_a_stick_that_will_not_mount_is_unreadable(lend):
    assert lend([STICK], failing="mount")[0] == ["unreadable"]


@pytest.mark.parametrize("failing", ["sync", "pulled", "umount"])
def test_a_stick_that_may_have_lost_writes_is_not_called_released_but_is_let_go(lend, failing):
    answers, calls = lend([STICK], failing=failing)
    assert (answers, calls[-1]) == (["mounted stick", "failed"], "umount --lazy stick")
