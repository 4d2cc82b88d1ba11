import hashlib
import shutil
import subprocess
import tarfile

import pytest
import yaml

from kiosk.card import boot_partition
from kiosk.card.first_run import COMMAND, add_to_cloud_config
from kiosk.cli.main import main
from tests.hardware.imager import FILES, USER_DATA, write_card


@pytest.fixture
def boot(tmp_path):
    return write_card(tmp_path / "bootfs")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_card_gets_the_package_and_keeps_imagers_settings(boot, tmp_path):
    for _ in range(2):
        assert main(["card", str(boot)]) == 0
    ours = {"dice-kiosk.tar.gz", "dice-kiosk.tar.gz.sha256", "first-boot.sh"}
    assert {path.name for path in contents(tmp_path)} == {*FILES, *ours}
    assert all((boot / name).read_text() == text for name, text in FILES.items() if name != "user-data")
    before, after = yaml.safe_load(USER_DATA), (boot / "user-data").read_text()
    assert yaml.safe_load(after) == before | {"runcmd": [*before["runcmd"], COMMAND]}
    assert after.startswith(USER_DATA.partition("runcmd")[0])

    package = boot / "dice-kiosk" / "dice-kiosk.tar.gz"
    assert hashlib.sha256(package.read_bytes()).hexdigest() in package.with_suffix(".gz.sha256").read_text()
    with tarfile.open(package) as archive:
        names = archive.getnames()
    assert {"systemd/install.sh", "pyproject.toml", "vision/models/detector.onnx"} <= set(names)
    assert not [name for name in names if "__pycache__" in name]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "#cloud-config\n\n# hostname: raspberrypi\n#runcmd:\n#- [ ls ]",
        "#cloud-config\nhostname: pub",
        "#cloud-config\nruncmd:\nhostname: pub\n",
        "#cloud-config\nruncmd: [ls, [echo, 'a: b']]  # two\nhostname: pub\n",
        "#cloud-config\nruncmd:\n- |\n  echo one\n  echo two\n# a remark\nhostname: no\n",
        "#cloud-config\n---\nwrite_files:\n- content: |\n    runcmd:\n  path: /café\n",
        USER_DATA.replace("\n", "\r\n"),
    ],
)
def test_the_command_is_added_to_any_layout(text):
    before, after = yaml.safe_load(text) or {}, add_to_cloud_config(text)
    assert after.startswith("#cloud-config")
    assert yaml.safe_load(after) == before | {"runcmd": [*(before.get("runcmd") or []), COMMAND]}


def test_an_older_imagers_script_runs_ours_before_it_deletes_itself(boot):
    (boot / "firstrun.sh").write_text("#!/bin/bash\nset +e\nrm -f /boot/firstrun.sh\nexit 0\n")
    for _ in range(2):
        assert main(["card", str(boot)]) == 0
    assert (boot / "firstrun.sh").read_text().splitlines()[:3] == ["#!/bin/bash", " ".join(COMMAND), "set +e"]
    assert (boot / "user-data").read_text() == USER_DATA


def installed_already(boot):
    (boot / "dice-kiosk").mkdir()
    (boot / "dice-kiosk" / "install.log").touch()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (shutil.rmtree, "No such file"),
        (lambda boot: (boot / "cmdline.txt").unlink(), "not a Raspberry Pi's boot partition"),
        (lambda boot: (boot / "kernel7l.img").touch(), "32-bit"),
        (lambda boot: (boot / "user-data").unlink(), "runs nothing at its first boot"),
        (lambda boot: (boot / "user-data").write_text("#cloud-config\npasswd: 'hunter2\n"), "not valid YAML"),
        (lambda boot: (boot / "user-data").write_text("#cloud-config\nruncmd: ls\n"), "not a list"),
        (lambda boot: (boot / "user-data").write_text("#!/bin/sh\n"), "does not begin with #cloud-config"),
        (lambda boot: (boot / "user-data").write_bytes(b"#cloud-config\n\xff"), "not UTF-8"),
        (lambda boot: (boot / "dice-kiosk").symlink_to(boot.parent), "off the card"),
        (installed_already, "already"),
    ],
)
def test_any_other_folder_is_refused_and_left_as_it_was(boot, tmp_path, capsys, spoil, words):
    spoil(boot)
    before = contents(tmp_path)
    assert main(["card", str(boot)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert "hunter2" not in line
    assert contents(tmp_path) == before


def test_a_full_card_is_refused(boot, monkeypatch, capsys):
    monkeypatch.setattr(boot_partition, "SPARE_ROOM", 2**60)
    assert main(["card", str(boot)]) == 2
    assert "too full" in capsys.readouterr().err
    assert {path.name for path in contents(boot)} == set(FILES)


def test_the_first_boot_says_when_the_package_is_damaged(boot, tool, monkeypatch):
    assert main(["card", str(boot)]) == 0
    (boot / "dice-kiosk" / "dice-kiosk.tar.gz").write_bytes(b"pulled out too soon")
    for name in ("systemctl", "chvt", "sync", "rm", "mkdir", "tar"):  # it must change nothing here
        tool(name, "exit 0")
    monkeypatch.setenv("PATH", f"{boot.parent / 'bin'}:/usr/bin:/bin")
    ran = subprocess.run(
        ["bash", boot / "dice-kiosk" / "first-boot.sh", "install"], capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "NOT INSTALLED YET\n\nThe package on the card is damaged" in ran.stdout
    assert "try again" in (boot / "dice-kiosk" / "install.log").read_text()
