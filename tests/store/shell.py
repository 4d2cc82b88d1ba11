"""The commands as a shell runs them: in this process, or in one of their own that can be killed."""

import io
import json
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from kiosk.cli.main import main

ROOT = Path(__file__).parents[2]
PROGRAM = (sys.executable, "-c", "import sys; from kiosk.cli.main import main; sys.exit(main())")
SHIP = ("referee", "ship", "--players", "Ann,Bo", "--json")


def run(*arguments, moves=()):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    typed = io.TextIOWrapper(io.BytesIO("\n".join(moves).encode()))
    with patch.object(sys, "stdin", typed), redirect_stdout(out), redirect_stderr(err):
        status = main([str(argument) for argument in arguments])
    said = (stream.buffer.getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(arguments, status, *said)


def exported(folder):
    """The moves of the sitting played last, and what was said on standard error."""
    done = run("export", "--data", folder)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[1:], done.stderr


def assert_refused(done, cause):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done
    assert cause in done.stderr


@contextmanager
def live_referee(folder):
    """A process with a `play` method, which returns once its moves have been answered."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, *SHIP, "--data", folder], cwd=ROOT, text=True, **pipes) as referee:

        def play(moves):
            for move in moves:
                print(move, file=referee.stdin, flush=True)
                assert json.loads(referee.stdout.readline())["ok"]

        referee.play = play
        yield referee


def contents(folder):
    """Every file's bytes. SQLite's `-shm` file is shared memory, which readers use too."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
