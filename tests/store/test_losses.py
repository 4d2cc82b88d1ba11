"""No move goes missing without a word, whichever command meets the log next."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.store.damage import misspell, overwrite, spoil_table
from tests.store.shell import PROGRAM, ROOT, SHIP, assert_refused, contents, exported, live_referee, run

MOVES = ["roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next"] * 10
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX locks and limits")

WAL_DAMAGE = {
    "four bytes": lambda wal: overwrite(wal, 300_000, b"\xde\xad\xbe\xef"),
    "its header": lambda wal: overwrite(wal, 0, b"\xde\xad\xbe\xef"),
    "cut short": lambda wal: os.truncate(wal, 300_000),
}


def referee(folder, moves=()):
    done = run(*SHIP, "--data", folder, moves=moves)
    assert done.returncode == 0, done.stderr
    return done.stderr


def lost(notice):
    return int(re.search(r"(\d+) moves? (was|were) lost", notice)[1])


@pytest.fixture(scope="module")
def killed_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    with live_referee(folder) as process:
        process.play(MOVES)
        process.kill()
    return folder


@pytest.fixture
def killed(killed_once, folder):
    """A folder whose 40 moves are all in the write-ahead log."""
    return shutil.copytree(killed_once, folder)


def test_a_kill_alone_loses_nothing_and_says_nothing(killed):
    assert exported(killed) == (MOVES, "")
    assert referee(killed) == ""
    assert exported(killed) == (MOVES, "")


@pytest.mark.parametrize("damage", WAL_DAMAGE)
def test_a_damaged_write_ahead_log_is_noticed_kept_and_announced_once(killed, damage):
    WAL_DAMAGE[damage](killed / "log.db-wal")
    spoilt = (killed / "log.db-wal").read_bytes()
    notice = referee(killed)
    moves, _ = exported(killed)
    assert moves == MOVES[: 40 - lost(notice)] != MOVES
    assert (killed / "log.damaged-1.db-wal").read_bytes() == spoilt
    assert referee(killed) == ""


def test_a_write_ahead_log_that_has_gone_is_announced(killed):
    (killed / "log.db-wal").unlink()
    assert lost(referee(killed)) == 40


def test_a_log_that_is_behind_its_backup_gives_way_to_it(folder):
    referee(folder, MOVES[:8])
    stale = (folder / "log.db").read_bytes()
    referee(folder, MOVES[8:])
    (folder / "log.db").write_bytes(stale)
    assert exported(folder)[0] == MOVES
    notice = referee(folder)
    assert ("behind its backup" in notice, "lost" in notice) == (True, False)
    assert exported(folder) == (MOVES, "")
    assert (folder / "log.damaged-1.db").read_bytes() == stale


def test_the_fuller_backup_wins_whatever_it_is_called(folder):
    referee(folder, MOVES[:8])
    referee(folder, MOVES[8:])
    (folder / "log.backup.db").replace(folder / "log.db")
    (folder / "log.older-backup.db").replace(folder / "log.backup.db")
    (folder / "log.db").replace(folder / "log.older-backup.db")
    referee(folder)
    assert exported(folder) == (MOVES, "")


@pytest.mark.parametrize(("right", "wrong"), [(b"6 5 4 6 6", b"6 5 4 6 5"), (b'"ante": "5"', b'"ante": "6"')])
def test_a_changed_face_or_stake_is_damage_though_it_is_legal(folder, right, wrong):
    referee(folder, MOVES)
    before = run("export", "--data", folder).stdout
    misspell(folder / "log.db", right, wrong)
    assert "was damaged" in referee(folder)
    assert run("export", "--data", folder).stdout == before


@posix_only
@pytest.mark.parametrize("table", ["pictures", "log_by_sitting", "log", "memory"])
def test_an_export_leaves_a_damaged_log_to_the_program_that_is_playing(folder, table):
    referee(folder, MOVES[:8])
    with live_referee(folder) as process:
        process.play(MOVES[8:16])
        spoil_table(folder / "log.db", table)
        before = contents(folder)
        assert exported(folder)[0] == MOVES[:16]
        assert contents(folder) == before
        process.play(MOVES[16:32])
        process.communicate()
    assert process.returncode == 0
    assert exported(folder) == (MOVES[:32], "")


HARM = {
    "none": lambda folder: None,
    "a spoilt write-ahead log": lambda folder: WAL_DAMAGE["four bytes"](folder / "log.db-wal"),
    "no shared memory": lambda folder: (folder / "log.db-shm").unlink(),
    "an emptied log": lambda folder: (folder / "log.db").write_bytes(b""),
    "no log": lambda folder: (folder / "log.db").unlink(),
}


@pytest.mark.parametrize("harm", HARM)
@pytest.mark.parametrize("command", ["export", "export --list", "export --csv --all", "backup --out b.zip"])
def test_a_command_that_reads_changes_nothing(killed, tmp_path, monkeypatch, command, harm):
    monkeypatch.chdir(tmp_path)
    HARM[harm](killed)
    before = contents(killed)
    done = run(*command.split(), "--data", killed)
    assert contents(killed) == before
    assert (done.stderr == "") == (harm in ("none", "no shared memory"))


@posix_only
@pytest.mark.parametrize("stopped", ["cleanly", "by a kill"])
def test_an_export_needs_no_room_on_the_disk(killed, stopped):
    import resource

    if stopped == "cleanly":
        referee(killed)
    done = subprocess.run(
        [*PROGRAM, "export", "--data", killed],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (done.stdout.splitlines()[1:], done.stderr) == (MOVES, "")


@posix_only
def test_a_second_writer_is_refused_until_the_first_has_gone(folder):
    with live_referee(folder) as process:
        process.play(MOVES[:4])
        before = contents(folder)
        assert_refused(run("referee", "ship", "--players", "Cy,Di", "--data", folder), "is using")
        assert contents(folder) == before
        process.kill()
    assert referee(folder, MOVES[4:8]) == ""


@pytest.mark.skipif(sys.platform != "linux", reason="it writes to /dev/full")
@pytest.mark.parametrize("command", ["export", "demo --json", "--help", " ".join(SHIP)])
def test_a_failed_write_to_standard_output_gets_one_line(killed, command):
    data = ("--data", killed) if command.startswith("export") else ()
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(
            [*PROGRAM, *command.split(), *data], cwd=ROOT, input=b"skip", stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert done.stderr == b"dice-kiosk: standard output cannot be written: No space left on device\n"


@posix_only
def test_a_reader_that_leaves_early_is_not_complained_of(killed):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "export", "--data", killed], cwd=ROOT, **pipes) as export:
        export.stdout.close()
        assert export.stderr.read() == b""
