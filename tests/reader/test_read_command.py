import json
import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from kiosk.cli.main import main
from tests.reader.tables import lying, picture
from vision import load_picture


@pytest.fixture(scope="module")
def throw():
    return picture(lying("1 2 3 4 5"))


@pytest.fixture
def read(capsys):
    def run(*arguments):
        status = main(["read", *map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err.splitlines()

    return run


def faces(line):
    assert (line["status"], line["reason"]) == ("sure", None)
    return "".join(die["face"] for die in line["dice"])


def pillow(frame):
    return Image.fromarray(frame[..., ::-1])


def on_its_side(frame, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    pillow(frame).rotate(90, expand=True).save(path, "JPEG", exif=exif)


SAVERS = {
    "grey.png": lambda frame, path: pillow(frame).convert("L").save(path),
    "alpha.png": lambda frame, path: pillow(frame).convert("RGBA").save(path),
    "palette.gif": lambda frame, path: pillow(frame).save(path),
    "deep.png": lambda frame, path: cv2.imwrite(str(path), frame.astype(np.uint16) * 257),
    "deep-grey.png": lambda frame, path: cv2.imwrite(str(path), frame[..., 1].astype(np.uint16) * 16),
    "deep.tiff": lambda frame, path: cv2.imwrite(str(path), frame.astype(np.uint16) * 257),
    "web.webp": lambda frame, path: pillow(frame).save(path),
    "print.jpg": lambda frame, path: pillow(frame).convert("CMYK").save(path),
    "phone.JPG": on_its_side,
    "no suffix": lambda frame, path: pillow(frame).save(path, "PNG"),
    "kości 骰子 100%d.mp4": lambda frame, path: pillow(frame).save(path, "JPEG"),
    os.fsdecode(b"latin-\xe9.jpg"): lambda frame, path: pillow(frame).save(path, "JPEG"),
}


@pytest.mark.parametrize("name", SAVERS, ids=ascii)
def test_pictures_as_people_have_them(read, throw, tmp_path, name):
    SAVERS[name](throw, tmp_path / name)
    status, (line,), errors = read(tmp_path / name)
    assert (status, errors, faces(line)) == (0, [], "12345")
    assert line["file"] == str(tmp_path / name)
    assert (line["dice"][2]["x"], line["dice"][2]["y"]) == pytest.approx((400, 202), abs=5)


def test_48_megapixels(read, throw, tmp_path):
    cv2.imwrite(
        str(tmp_path / "large.jpg"), cv2.resize(np.pad(throw, ((0, 120), (0, 0), (0, 0))), (8000, 6000))
    )
    assert faces(read(tmp_path / "large.jpg")[1][0]) == "12345"


def png_claiming(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"Dear landlord,", "not a picture"),
        (".jpg", "cut short"),
        (".png", "cut short"),
        (png_claiming(10_000, 10_000), "80 megapixels"),
        (png_claiming(60_000, 60_000), "80 megapixels"),
    ],
)
def test_a_bad_file_gets_one_line_and_the_rest_are_read(read, throw, tmp_path, content, cause):
    bad, good = tmp_path / "bad.jpg", tmp_path / "good.png"
    cv2.imwrite(str(good), throw)
    if isinstance(content, str):
        content = cv2.imencode(content, throw)[1].tobytes()[:9000]
    if content is not None:
        bad.write_bytes(content)
    status, (line,), (error,) = read(bad, good)
    assert (status, faces(line)) == (2, "12345")
    assert "bad.jpg" in error
    assert cause in error


def test_an_unsure_reading_gives_its_reason_and_status_0(read, tmp_path):
    cv2.imwrite(str(tmp_path / "roll.png"), picture(lying("V 2 3 4 3")))
    status, (line,), _ = read(tmp_path / "roll.png", "--dice", "standard")
    assert (status, line["status"], line["reason"]) == (0, "unsure", "a die belongs to the other set")
    assert [die["colour"] for die in line["dice"]] == ["white"] * 4 + ["black"]


def test_annotating_overwrites_neither_the_picture_nor_its_namesake(read, throw, tmp_path):
    files = [tmp_path / "roll.jpg", tmp_path / "roll.png"]
    for file in files:
        cv2.imwrite(str(file), throw)
    before = files[0].read_bytes()
    assert read(*files, "--annotate", tmp_path)[0] == 0
    assert files[0].read_bytes() == before
    for name in ("roll-read.jpg", "roll-read-2.jpg"):
        assert (cv2.absdiff(load_picture(tmp_path / name), throw) > 60).sum() > 300


def test_a_missing_profile_is_named(read, tmp_path):
    status, lines, (error,) = read("roll.jpg", "--profile", tmp_path / "table")
    assert (status, lines) == (2, [])
    assert "table: No such file" in error
