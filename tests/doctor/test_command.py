import json

import pytest

from kiosk.cli.main import main
from kiosk.doctor import board, devices, speed
from kiosk.doctor.finding import ok
from tests.hardware.support import film

CHECKS = (
    "settings camera display pins sound storage calibration power temperature read_time headroom fonts phones"
)


@pytest.fixture
def config(tmp_path, monkeypatch):
    """The user's own settings file, on a desktop."""
    monkeypatch.setattr(devices, "is_raspberry_pi", lambda: False)
    monkeypatch.setattr(speed, "check", lambda: ok("Quick."))
    monkeypatch.setattr(speed, "headroom", lambda: ok("Plenty."))
    path = tmp_path / "xdg-config" / "dice-kiosk" / "settings.toml"
    path.parent.mkdir(parents=True)
    path.write_text('[camera]\ncamera = "virtual"\n')
    return path


def test_json_has_one_line_a_check_and_nothing_is_changed(config, tmp_path, capsys):
    video = film(tmp_path / "tray.avi", frames=50, fps=100, still=True)
    config.write_text(f"[camera]\ncamera = '{video}'\n")
    before = set(tmp_path.rglob("*"))
    assert main(["doctor", "--json", "--config", str(config)]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["check"] for line in lines] == CHECKS.split()
    assert all(list(line) == ["check", "status", "detail", "fix"] for line in lines)
    assert lines[1]["detail"].startswith("96×64 at ")
    assert set(tmp_path.rglob("*")) == before


def test_a_check_that_breaks_fails_alone(config, monkeypatch, capsys):
    monkeypatch.setattr(board, "power", lambda health: 1 / 0)
    assert main(["doctor", "--config", str(config)]) == 1
    out = capsys.readouterr().out
    assert "fail  power        The check itself failed (ZeroDivisionError" in out
    assert "Fix: Report this" in out
    assert "ok    read time    Quick.\n" in out.partition("fail  power")[2]


def test_bad_settings_are_a_finding_unless_they_were_named(config, monkeypatch, capsys):
    monkeypatch.setattr("kiosk.doctor.camera.check", lambda *_: ok("Fine."))
    monkeypatch.setattr("platformdirs.user_config_path", lambda _: config.parent)
    config.write_text("[sound]\nvolme = 3\n")
    assert main(["doctor"]) == 1
    assert "did you mean volume" in capsys.readouterr().out.splitlines()[0]
    for option in ("--config", "--data"):
        assert main(["doctor", option, str(config)]) == 2
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
