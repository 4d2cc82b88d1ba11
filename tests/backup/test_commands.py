"""`backup` and `restore`, as they are run from a shell."""

import errno
import json
import os
import shutil
import tracemalloc
import zipfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from kiosk.backup import BackupError, archive
from kiosk.operator import Profiles
from kiosk.settings import open_settings
from kiosk.store import Store, StoredNote
from tests.store.logging_moves import house_records
from tests.store.shell import SHIP, assert_refused, contents, exported, live_referee, run

SAMPLE = Path(__file__).parent / "samples/backup-1.zip"


def table_in(folder):
    """All that a kiosk would start from."""
    with Store(folder) as store:
        sitting = store.resume()
        pictures = [store.picture(note.id) for note in store.notes()]
        played = (sitting.state, house_records(store), store.audit(), pictures, store.notices)
    profile = Profiles(folder).current
    return played, open_settings(None, folder).settings, profile and profile.to_bytes()


def unpacked(path):
    """The backup, with the contents of its files."""
    with TemporaryDirectory() as scratch:
        return archive.unpack(path, Path(scratch)), contents(Path(scratch))


def succeeds(*arguments):
    done = run(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def table(tmp_path):
    succeeds("restore", SAMPLE, "--data", tmp_path / "table")
    return tmp_path / "table"


@pytest.fixture
def other(tmp_path):
    """Another table, with a backup of its own that is ahead of the sample."""
    folder = tmp_path / "other"
    run(*SHIP, "--data", folder, moves=["skip"] * 50)
    (folder / "settings.toml").write_text("[rules]\nante = 9\n")
    (folder / "notes.txt").write_text("not the kiosk's")
    return folder


def test_the_first_backup_format_still_restores(table):
    (state, records, *_), settings, _ = table_in(table)
    assert (state.tabs, records[0]) == ({"Ann": -5, "Bo": -9, "Zoë M": 14}, ("Zoë M", 100))
    assert (settings.rules.ante, settings.pin, Profiles(table).current.die_size) == (2, "4321", 12)


def test_a_backup_restores_to_the_same_table_on_an_empty_folder(table, tmp_path):
    with Store(table) as store:
        store.append(store.resume().play("next"), [StoredNote("throw", picture=b"jpeg")])
    open_settings(None, table).change("volume", 20)
    said = succeeds("backup", "--data", table, "--out", tmp_path / "b.zip")
    assert "1 sitting, " in said
    assert "the calibration and the settings" in said
    assert "kept" not in succeeds("restore", tmp_path / "b.zip", "--data", tmp_path / "new")
    assert table_in(tmp_path / "new") == table_in(table)


def test_the_settings_go_where_config_says(table, tmp_path):
    ours, theirs = tmp_path / "ours.toml", tmp_path / "etc/theirs.toml"
    ours.write_bytes("# café\r\n[rules]\r\nante = 7\r\n".encode("cp1252"))
    succeeds("backup", "--data", table, "--config", ours, "--out", tmp_path / "b.zip")
    succeeds("restore", tmp_path / "b.zip", "--data", tmp_path / "new", "--config", theirs)
    assert theirs.read_bytes() == ours.read_bytes()
    assert not (tmp_path / "new/settings.toml").exists()


def test_a_table_in_play_can_be_backed_up_but_not_restored(tmp_path):
    with live_referee(tmp_path / "busy") as process:
        process.play(["skip", "join Cy"])
        succeeds("backup", "--data", tmp_path / "busy", "--out", tmp_path / "b.zip")
        assert_refused(run("restore", SAMPLE, "--data", tmp_path / "busy"), "is using")
        process.play(["join Di"])
    succeeds("restore", tmp_path / "b.zip", "--data", tmp_path / "new")
    assert exported(tmp_path / "new") == (["skip", "join Cy"], "")


def test_a_restore_keeps_what_it_replaces_as_a_data_folder(table, other):
    before = table_in(other)
    assert "replaced-1" in succeeds("restore", SAMPLE, "--data", other)
    assert table_in(other) == table_in(table)
    assert table_in(other / "replaced-1") == before
    assert "replaced-2" in succeeds("restore", SAMPLE, "--data", other)
    assert (other / "notes.txt").read_text() == "not the kiosk's"


def test_a_backup_takes_the_good_copy_of_a_damaged_file(table, tmp_path):
    for name in ("profile", "settings.toml"):
        (table / name).write_bytes(b"\0[")
    done = run("backup", "--data", table, "--out", tmp_path / "b.zip")
    assert "profile cannot be used, so its last good copy" in done.stderr
    assert "settings.toml cannot be used, and is left out" in done.stderr
    assert set(unpacked(tmp_path / "b.zip")[0].parts) == {"log.db", "profile"}


def repacked(change=dict, **manifest):
    def write(path):
        with zipfile.ZipFile(SAMPLE) as sample, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as changed:
            held = {name: sample.read(name) for name in sample.namelist()}
            held["backup.json"] = json.dumps(json.loads(held["backup.json"]) | manifest)
            for name, content in change(held).items():
                changed.writestr(name, content)

    return write


def with_part(name, change):
    return repacked(lambda held: held | {name: change(held[name])})


BAD_BACKUPS = {
    "absent": (lambda path: None, "No such file"),
    "a folder": (Path.mkdir, "not a file"),
    "empty": (Path.touch, "not a dice-kiosk backup"),
    "cut short": (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-100]), "damaged"),
    "another zip": (repacked(format="photos"), "not a dice-kiosk backup"),
    "newer": (repacked(version=2), "newer dice-kiosk (format 2, not 1)"),
    "a part missing": (repacked(lambda held: {"backup.json": held["backup.json"]}), "damaged"),
    "a changed move": (
        with_part("log.db", lambda log: log.replace(b"stand", b"stanD")),
        "its log is damaged",
    ),
    "no log in it": (with_part("log.db", lambda log: b""), "its log is damaged"),
    "a newer log": (with_part("log.db", lambda log: log[:63] + b"\4" + log[64:]), "newer dice-kiosk"),
    "a bad profile": (with_part("profile", lambda profile: profile[:-9]), "not a table profile"),
    "bad settings": (with_part("settings.toml", lambda _: "version = 2"), "newer than this kiosk"),
    "a large part": (with_part("settings.toml", lambda _: bytes(70_000)), "limit of 65,536 bytes"),
}


@pytest.mark.parametrize("kind", BAD_BACKUPS)
def test_a_bad_backup_gets_one_line_and_changes_nothing(table, tmp_path, kind):
    make, cause = BAD_BACKUPS[kind]
    make(tmp_path / "b.zip")
    before = contents(table)
    for folder in (table, tmp_path / "new"):
        assert_refused(run("restore", tmp_path / "b.zip", "--data", folder), cause)
    assert (contents(table), (tmp_path / "new").exists()) == (before, False)


def test_only_the_tables_own_files_are_ever_unpacked(table, tmp_path):
    strangers = {"../stranger": "x", "stranger": "x", "log.db-wal": "x"}
    repacked(lambda held: held | strangers)(tmp_path / "b.zip")
    succeeds("restore", tmp_path / "b.zip", "--data", tmp_path / "new")
    assert contents(tmp_path / "new") == contents(table)
    for name in strangers:
        repacked(lambda held: held | strangers, parts=["log.db", name])(tmp_path / "b.zip")
        assert_refused(run("restore", tmp_path / "b.zip", "--data", tmp_path / "new"), "damaged")
    assert not list(tmp_path.rglob("stranger"))


def test_a_backup_with_any_byte_changed_is_refused_or_unharmed(tmp_path):
    luck, sound = Random(1), unpacked(SAMPLE)
    for offset in [*range(120), *range(-300, 0), *luck.sample(range(SAMPLE.stat().st_size), 100)]:
        changed = bytearray(SAMPLE.read_bytes())
        changed[offset] ^= 1 << luck.randrange(8)
        (tmp_path / "b.zip").write_bytes(changed)
        with suppress(BackupError):
            assert unpacked(tmp_path / "b.zip") == sound


class PowerCut(BaseException):
    pass


def failing_at(monkeypatch, owner, name, nth, error):
    calls, usual = count(), getattr(owner, name)

    def failing(*arguments):
        if next(calls) == nth:
            raise error
        return usual(*arguments)

    monkeypatch.setattr(owner, name, failing)


def test_a_restore_that_is_cut_off_at_any_rename_leaves_one_whole_table(table, other, tmp_path, monkeypatch):
    old, new = table_in(other), table_in(table)
    outcomes = []
    for nth in count():
        folder = shutil.copytree(other, tmp_path / f"cut-{nth}")
        with monkeypatch.context() as patched, suppress(PowerCut):
            failing_at(patched, Path, "rename", nth, PowerCut)
            run("restore", SAMPLE, "--data", folder)
            break
        outcomes.append([old, new].index(table_in(folder)))
        if outcomes[-1]:
            assert table_in(folder / "replaced-1") == old
    assert outcomes[:2] == [0, 1]
    assert len(outcomes) > 6


@pytest.mark.parametrize("nth", range(11))
def test_a_restore_that_fills_the_disk_changes_nothing(other, monkeypatch, nth):
    before = contents(other)
    failing_at(monkeypatch, os, "fsync", nth, OSError(errno.ENOSPC, "No space left on device"))
    assert_refused(run("restore", SAMPLE, "--data", other), "No space left")
    assert contents(other) == before


def test_a_backup_that_fills_the_disk_leaves_the_one_before(table, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/b.zip").write_bytes(b"before")
    failing_at(monkeypatch, os, "fsync", 0, OSError(errno.ENOSPC, "No space left on device"))
    assert_refused(run("backup", "--data", table, "--out", tmp_path / "out/b.zip"), "No space left")
    assert contents(tmp_path / "out") == {"b.zip": b"before"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("backup --data table", "--out"),
        ("backup --data nowhere --out b.zip", "no log or calibration"),
        ("backup --data table --out table/log.db", "table's own files"),
        ("backup --data table --out table/settings.toml", "table's own files"),
        ("backup --data table --out table", "not a file"),
        ("backup --data table --out stick/b.zip", "no folder stick"),
        ("backup --data table --out b.zip --config none.toml", "no such settings file"),
        ("restore SAMPLE --data table/profile", "not a folder"),
        ("restore SAMPLE --data table --config table/profile/x", "cannot be written"),
    ],
)
def test_bad_arguments_get_one_line(table, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    assert_refused(run(*(SAMPLE if word == "SAMPLE" else word for word in arguments.split())), cause)
    assert contents(tmp_path) == before


def test_a_log_that_the_disk_has_no_room_for_is_refused_before_it_is_unpacked(other, monkeypatch):
    before = contents(other)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    assert_refused(run("restore", SAMPLE, "--data", other), "no room")
    assert contents(other) == before


def test_neither_command_holds_the_log_in_memory(tmp_path):
    with Store(tmp_path / "table") as store:
        for _ in range(40):
            store.note(StoredNote("throw", picture=bytes(500_000)))
    tracemalloc.start()
    try:
        succeeds("backup", "--data", tmp_path / "table", "--out", tmp_path / "b.zip")
        succeeds("restore", tmp_path / "b.zip", "--data", tmp_path / "new")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < (tmp_path / "new/log.db").stat().st_size / 4
