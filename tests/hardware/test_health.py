from dataclasses import replace

import pytest

from hardware import health
from hardware.gpio import is_raspberry_pi
from hardware.health import Health, read_health

WELL = Health("Raspberry Pi 5", 55.0, 0, 10**10, "ext4", True)


@pytest.fixture
def board(tmp_path, monkeypatch, tool):
    monkeypatch.setattr(health, "ROOT", tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    return write


def test_a_pi_reports_its_model_heat_and_power(board, tool, tmp_path):
    board("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.5\0")
    board("sys/class/thermal/thermal_zone0/temp", "61337\n")
    tool("vcgencmd", "echo throttled=0x50000")
    now = read_health(tmp_path / "not" / "made" / "yet")
    assert (now.model, now.celsius, now.power) == ("Raspberry Pi 4 Model B Rev 1.5", 61.337, "was low")
    assert now.writable
    assert now.free_bytes > 0
    assert is_raspberry_pi()


def test_what_a_machine_does_not_report_is_unknown_not_good(board, tool, tmp_path):
    tool("vcgencmd", "echo 'VCHI initialization failed'; exit 255")
    now = read_health(tmp_path)
    assert (now.model, now.celsius, now.power, now.filesystem) == (None, None, "unknown", None)
    assert not is_raspberry_pi()


def test_the_data_folders_own_mount_is_the_one_that_counts(board, tmp_path):
    data = tmp_path.resolve() / "pub data"
    data.mkdir()
    point = str(data).replace(" ", r"\040")
    board("proc/self/mounts", f"/dev/a / ext4 ro 0 0\nroot / overlay rw 0 0\n/dev/b {point} f2fs rw 0 0\n")
    assert read_health(data / "new").filesystem == "f2fs"
    assert read_health(tmp_path / "pub data 2").filesystem == "overlay"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, None),
        ({"celsius": 79.9}, None),
        ({"celsius": 82.0, "throttled": 0x8}, "too hot (82 °C)"),
        ({"throttled": 0x50005}, "too weak"),
        ({"throttled": 0x50000}, "has dipped"),
        ({"throttled": 0x80000}, "keep cool"),
        ({"free_bytes": 50_000_000}, "nearly full (50 MB"),
        ({"filesystem": "overlay"}, "lost at switch-off"),
        ({"filesystem": "tmpfs"}, "lost at switch-off"),
        ({"writable": False}, "read-only"),
    ],
)
def test_each_trouble_gets_one_warning(change, words):
    assert [words in warning for warning in replace(WELL, **change).warnings] == ([True] if words else [])
