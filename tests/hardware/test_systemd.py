import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hardware.service import POWER_OFF_FILE
from tests.needs import need

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "systemd"
UNITS = sorted(path for path in FOLDER.iterdir() if path.suffix in (".service", ".path", ".socket"))
SERVICE = (FOLDER / "dice-kiosk.service").read_text()
INSTALLER = (FOLDER / "install.sh").read_text()


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def verify(folder, old="", new=""):
    analyze = need(shutil.which("systemd-analyze"), "systemd")
    for unit in UNITS:
        # The program has to exist, and nothing is installed here.
        text = unit.read_text().replace("/opt/dice-kiosk/current/bin/dice-kiosk", sys.executable)
        (folder / unit.name).write_text(text.replace(old, new))
    # Without this flag, a misspelt key still exits with 0.
    return run(analyze, "verify", "--recursive-errors=no", *(folder / unit.name for unit in UNITS))


def test_systemd_accepts_the_units_and_would_notice_a_slip(tmp_path):
    result = verify(tmp_path)
    assert result.returncode == 0, result.stderr
    assert verify(tmp_path, "WatchdogSec", "WatchdogSecs").returncode != 0


def test_the_kiosk_is_restarted_without_limit_and_keeps_its_devices():
    unit, service = SERVICE.split("\n[Service]\n")
    assert "\nStartLimitIntervalSec=0\n" in unit
    settings = dict(re.findall(r"^(\w+)=(.*)$", service, re.M))
    assert {"Type": "notify", "Restart": "always", "User": "dice-kiosk"}.items() <= settings.items()
    assert not settings.keys() & {
        *("PrivateDevices", "DeviceAllow", "PrivateUsers", "PrivateNetwork"),
        *("ProtectClock", "ProcSubset", "MemoryDenyWriteExecute"),
    }


def test_the_sandbox_lets_the_web_server_open_its_port_and_find_its_address():
    families = re.search(r"^RestrictAddressFamilies=(.*)$", SERVICE, re.M)[1].split()
    assert {"AF_UNIX", "AF_NETLINK", "AF_INET"} <= set(families)


def test_the_shutdown_request_goes_where_it_is_watched_for():
    request = re.search(rf"{POWER_OFF_FILE}=(\S+)", SERVICE)[1]
    assert f"PathExists={request}\n" in (FOLDER / "dice-kiosk-power-off.path").read_text()
    assert f"rm -f {request}\n" in (FOLDER / "dice-kiosk-power-off.service").read_text()


def test_the_stick_is_asked_for_where_the_helper_listens():
    address = re.search(r"DICE_KIOSK_STICK_SOCKET=(\S+)", SERVICE)[1]
    assert f"ListenStream={address}\n" in (FOLDER / "dice-kiosk-stick.socket").read_text()


def test_the_journal_is_kept_on_the_card_though_raspberry_pi_os_keeps_it_in_ram(tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd")
    ours = re.search(r"^JOURNAL_\w+=/(.*)$", INSTALLER, re.M)[1].replace("$NAME", "dice-kiosk")
    for name, text in {
        "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "[Journal]\nStorage=volatile\n",
        ours: (FOLDER / "journald.conf").read_text(),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    merged = run(analyze, f"--root={tmp_path}", "cat-config", "systemd/journald.conf").stdout
    assert re.findall(r"^Storage=(.*)$", merged, re.M) == ["volatile", "persistent"]  # the last one counts


def test_the_installer_takes_every_dependency_from_apt():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", line)[0] for line in listed} - {"pytest"}
    debian = {"opencv-python-headless": "opencv", "pillow": "pil", "pyyaml": "yaml", "beautifulsoup4": "bs4"}
    packages = re.search(r"^PACKAGES=\((.*?)\)", INSTALLER, re.M | re.S)[1].split()
    assert {f"python3-{debian.get(name, name)}" for name in names} <= set(packages)


def test_the_scripts_pass_shellcheck():
    result = run(
        need(shutil.which("shellcheck"), "shellcheck"), *FOLDER.glob("*.sh"), *ROOT.glob("tests/vm/*.sh")
    )
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(("option", "words"), [("--remove", "unknown option"), ("--purge", "only with")])
def test_a_mistyped_install_is_refused_in_one_line(tmp_path, option, words):
    # Only the part that reads options: were that broken, this test must not install anything.
    script = tmp_path / "install.sh"
    script.write_text(INSTALLER[: INSTALLER.index("((EUID == 0))")])
    result = run("bash", script, option)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert words in result.stderr


@pytest.mark.parametrize(
    ("command", "state", "paused"),
    [
        ("doctor", "active", True),
        ("doctor", "activating", True),  # a kiosk that keeps restarting
        ("doctor", "inactive", False),
        ("restore", "active", True),
        ("backup", "active", False),
    ],
)
def test_the_kiosk_is_stopped_for_a_command_that_needs_its_devices_or_its_log(tool, command, state, paused):
    tool("id", "echo 0")
    tool("setpriv", f'case "$*" in *{command}) echo ran ;; esac')
    answer = f"[ $1 = --quiet ] || echo {state}; [ {state} = active ]"
    tool("systemctl", f'case "$*" in *is-active*) {answer} ;; *) echo "$1" ;; esac')
    said = run("/bin/sh", FOLDER / "dice-kiosk.sh", command).stdout.split()
    assert said == (["stop", "ran", "start"] if paused else ["ran"])


@pytest.mark.parametrize(
    ("width", "before", "after"),
    [
        (3840, "", " video=HDMI-A-2:1920x1080@60"),
        (3840, " video=HDMI-A-2:1920x1080@60", " video=HDMI-A-2:1920x1080@60"),
        (3840, " video=HDMI-A-2:1280x720M@60D", " video=HDMI-A-2:1280x720M@60D"),
        (800, " video=HDMI-A-2:1920x1080@60 quiet", " quiet"),
        (800, " video=HDMI-A-2:1920x1080@60D", " video=HDMI-A-2:1920x1080@60D"),
        (1920, "", ""),
        (None, " video=HDMI-A-2:1920x1080@60", " video=HDMI-A-2:1920x1080@60"),  # it is switched off
    ],
)
def test_only_a_4k_television_is_asked_for_1080p(tmp_path, width, before, after):
    (socket := tmp_path / "card1-HDMI-A-2").mkdir()
    (socket / "edid").write_bytes(bytes(56) + bytes([width & 255, 0, width >> 8 << 4]) if width else b"")
    (line := tmp_path / "cmdline.txt").write_text(f"root=/dev/sda2{before}\n")
    assert run("bash", FOLDER / "screen-mode.sh", line, tmp_path).returncode == 0
    assert line.read_text() == f"root=/dev/sda2{after}\n"


@pytest.mark.parametrize(
    ("source", "is_pi"),
    [
        ("deb http://archive.raspberrypi.com/debian/ bookworm main", True),
        ("Types: deb\nURIs: http://archive.raspberrypi.com/debian/", True),
        ("# deb http://archive.raspberrypi.com/debian/ bookworm main", False),
    ],
)
def test_pi_os_is_known_by_its_archive_while_its_image_is_being_built(tmp_path, source, is_pi):
    (tmp_path / "sources.list.d").mkdir()
    (tmp_path / "sources.list.d" / "raspi.sources").write_text(source)
    check = re.search(r"^is_pi_os\(\) \{.*?^\}", INSTALLER, re.M | re.S)[0]
    check = check.replace("/etc/apt", str(tmp_path)).replace("/proc", str(tmp_path))
    assert (run("bash", "-c", f"{check}; is_pi_os").returncode == 0) == is_pi
