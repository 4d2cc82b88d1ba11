"""All that the television loads is within Chromium 53, going by a parser and MDN's tables."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import kiosk.web
from tests.needs import need

PAGES = Path(kiosk.web.__file__).parent / "pages"
DEBIAN_MODULES = Path("/usr/share/nodejs")


def too_new(*paths):
    need((DEBIAN_MODULES / "@mdn").is_dir(), "node-mdn-browser-compat-data")
    need((DEBIAN_MODULES / "acorn").is_dir(), "node-acorn")
    command = [need(shutil.which("node"), "nodejs"), Path(__file__).parent / "too_new.js", "53", *paths]
    environment = os.environ | {"NODE_PATH": str(DEBIAN_MODULES)}
    checked = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    return checked.stdout.splitlines() + re.findall(r"\w*Error: .*", checked.stderr)


def test_the_television_uses_nothing_newer():
    names = re.findall(r'/static/(\w+\.(?:js|css))"', (PAGES / "tv.html").read_text())
    assert {"tv.js", "tv.css"} < set(names)
    assert too_new(*(PAGES / name for name in names)) == []


@pytest.mark.parametrize(
    ("name", "source", "found"),
    [
        ("a.js", "async function f() {}", 1),
        ("a.js", "Object.entries(a); a.flatMap(f); a.padStart(2); new ResizeObserver(f);", 4),
        ("a.css", "a:is(b) { display: grid; inset: 0; width: max(1px, 1em); color: #ffffff80; }", 5),
    ],
)
def test_the_check_finds_what_is_newer(tmp_path, name, source, found):
    (tmp_path / name).write_text(source)
    assert len(too_new(tmp_path / name)) == found
