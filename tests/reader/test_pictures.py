import struct

import numpy as np
import PIL.Image
import pytest

from vision import VisionError, load_picture

ORIENTATION, RESOLUTION, STRIP_OFFSETS = 274, 282, 273
TEXT, LONG, FRACTION, FLOAT = 2, 4, 5, 11  # the types of a tag


def saved(path, orientation):
    """A wide picture, white in one corner."""
    picture, exif = PIL.Image.new("RGB", (32, 16)), PIL.Image.Exif()
    picture.paste("white", (0, 0, 8, 8))
    exif[ORIENTATION], exif[RESOLUTION] = orientation, 72.0
    picture.save(path, exif=exif.tobytes())
    return path


def retyped(path, order, tag, old, new):
    before, after = (struct.pack(f"{order}HH", tag, kind) for kind in (old, new))
    assert before in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(before, after))
    return path


@pytest.mark.parametrize("ending", ["jpg", "tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_once_as_its_exif_says(tmp_path, ending, orientation):
    image = load_picture(saved(tmp_path / f"dice.{ending}", orientation))
    corners = image[[0, 0, -1, -1], [0, -1, -1, 0], 0]  # clockwise from the top left
    assert image.shape[:2] == ((16, 32) if orientation < 5 else (32, 16))
    assert np.argmax(corners) == (orientation - 1) % 4


def test_a_slip_elsewhere_in_the_exif_does_not_spoil_a_turned_photo(tmp_path):
    path = retyped(saved(tmp_path / "dice.jpg", 6), ">", RESOLUTION, FRACTION, TEXT)
    assert load_picture(path).shape == (32, 16, 3)


def test_a_tiff_with_a_damaged_header_is_refused_in_words(tmp_path):
    path = retyped(saved(tmp_path / "dice.tif", 1), "<", STRIP_OFFSETS, LONG, FLOAT)
    with pytest.raises(VisionError, match="damaged"):
        load_picture(path)


@pytest.mark.parametrize("name", ["IMG_0001.HEIC", "renamed.jpg"])
def test_a_heic_file_is_refused_by_name_with_what_to_do(tmp_path, name):
    (tmp_path / name).write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))
    with pytest.raises(VisionError, match=f"{name}: HEIC cannot be read: export it as JPEG"):
        load_picture(tmp_path / name)
