"""What a command loads, and how many threads it then has."""

import os
import subprocess
import sys

from tests.store.shell import ROOT

PROBE = "import os, sys; from kiosk.cli.main import main; main(); print({}, file=sys.stderr)"


def after(command, probe):
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    program = [sys.executable, "-c", PROBE.format(probe), *command.split()]
    return subprocess.run(program, cwd=ROOT, env=environment, input="", capture_output=True, text=True).stderr


def test_the_referee_never_waits_for_opencv(tmp_path):
    assert after(f"referee ship --players A,B --data {tmp_path}", "'cv2' in sys.modules") == "False\n"


def test_a_command_that_reads_pictures_keeps_to_one_thread():
    probe = "sys.modules['cv2'].getNumThreads(), os.environ['OPENBLAS_NUM_THREADS']"
    assert after("read --help", probe) == "1 1\n"
