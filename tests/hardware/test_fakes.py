"""The fakes may offer less than the real packages, but nothing that those do not."""

import ast
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hardware.support import FAKES
from tests.needs import need

ROOT = Path(__file__).parents[2]


def real_file(package, name):
    """Read, not imported: picamera2 will not load without libcamera."""
    found = need(next(iter(importlib.metadata.distributions(name=package)), None), package)
    path = Path(found.locate_file(name))
    return need(path.exists() and path, package)


def functions(path, inside):
    body = ast.parse(path.read_text()).body
    if inside:
        body = next(node for node in body if isinstance(node, ast.ClassDef) and node.name == inside).body
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}  # the last beats overloads


def names(arguments):
    return [argument.arg for argument in arguments]


def access(function):
    return {ast.unparse(mark) for mark in function.decorator_list} & {"property", "staticmethod"}


@pytest.mark.parametrize(
    ("package", "file", "inside"),
    [
        ("picamera2", "picamera2/picamera2.py", "Picamera2"),
        ("picamera2", "picamera2/request.py", "CompletedRequest"),
        ("lgpio", "lgpio.py", None),
        ("lgpio", "lgpio.py", "error"),
    ],
)
def test_every_call_that_a_fake_takes_the_real_package_takes_too(package, file, inside):
    real = functions(real_file(package, file), inside)
    fakes = functions(FAKES / f"{package}.py", inside)
    # Only the fake itself makes a request, so its constructor is its own affair.
    offered = [
        name for name in fakes if name[0] != "_" or (name == "__init__" and inside != "CompletedRequest")
    ]
    assert offered
    for name in offered:
        ours, theirs = fakes[name].args, real[name].args
        assert access(fakes[name]) == access(real[name]), name
        assert names(ours.args) == names(theirs.args)[: len(ours.args)], name
        assert set(names(ours.kwonlyargs)) <= set(names(theirs.args + theirs.kwonlyargs)), name
        assert len(ours.args) - len(ours.defaults) >= len(theirs.args) - len(theirs.defaults), name


def test_lgpio_constants_match(lgpio):
    real = dict(re.findall(r"^([A-Z_]+) = (\d+)$", real_file("lgpio", "lgpio.py").read_text(), re.M))
    fake = {name: str(value) for name, value in vars(lgpio).items() if name.isupper()}
    assert fake
    assert fake.items() <= real.items()


def test_the_keys_of_modes_and_camera_lists_are_real(picamera):
    real = functions(real_file("picamera2", "picamera2/picamera2.py"), "Picamera2")
    for name, sample in [
        ("sensor_modes", picamera().sensor_modes[0]),
        ("global_camera_info", picamera.global_camera_info()[0]),
    ]:
        assert set(sample) <= {node.value for node in ast.walk(real[name]) if isinstance(node, ast.Constant)}


def test_the_real_lgpio_loads_without_touching_the_working_directory(tmp_path):
    real_file("lgpio", "lgpio.py")
    script = f"""
import os, sys, threading
sys.path.insert(0, {str(ROOT)!r})
from hardware.gpio import load_lgpio
load_lgpio()
print(any(type(thread).__module__ == "lgpio" for thread in threading.enumerate()), os.getcwd(), os.listdir())
"""
    here = tmp_path.resolve() / "here"
    here.mkdir()
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=here, capture_output=True, text=True, timeout=60
    )
    assert result.stdout == f"True {here} []\n", result.stderr
