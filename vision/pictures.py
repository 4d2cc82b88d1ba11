"""Opens pictures as people have them, and gives them as they are displayed."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import UnidentifiedImageError

from vision.types import Image, VisionError

MAX_PIXELS = 80_000_000
MAX_BYTES = 400_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_ORIENTATION = 274  # the EXIF tag
_TURNS = {
    2: Pillow.Transpose.FLIP_LEFT_RIGHT,
    3: Pillow.Transpose.ROTATE_180,
    4: Pillow.Transpose.FLIP_TOP_BOTTOM,
    5: Pillow.Transpose.TRANSPOSE,
    6: Pillow.Transpose.ROTATE_270,
    7: Pillow.Transpose.TRANSVERSE,
    8: Pillow.Transpose.ROTATE_90,
}


def load_picture(path: Path | str) -> Image:
    """BGR, 8 bits, turned as its EXIF data says. One past the limits is refused before it is decoded."""
    too_large = VisionError(f"{path}: larger than the limit of {MAX_PIXELS // 10**6} megapixels")
    try:
        length = Path(path).stat().st_size
        if length > MAX_BYTES:
            raise VisionError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB")
        if not length:
            raise VisionError(f"{path}: the file is empty")
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=_FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise too_large
            return _as_bgr(_upright(opened))
    except VisionError:
        raise
    except Pillow.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError as error:
        raise VisionError(f"{path}: {_why_not_a_picture(Path(path))}") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        cause = getattr(error, "strerror", None) or "the picture is cut short or damaged"
        raise VisionError(f"{path}: {cause}") from error


def _why_not_a_picture(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(12)
    if start[4:8] == b"ftyp" and start[8:] in _HEIC_BRANDS:
        return (
            "HEIC cannot be read: export it as JPEG, or on an iPhone choose Camera, Formats, Most Compatible"
        )
    return "not a picture (JPEG, PNG, WebP, BMP, TIFF, GIF or PPM)"


def _upright(picture: Pillow.Image) -> Pillow.Image:
    """The picture turned as its EXIF orientation says.

    Pillow's own `exif_transpose` also rewrites every other tag, and fails on any that is malformed.
    """
    if picture.format == "TIFF":  # it is turned as it is decoded
        return picture
    turn = _TURNS.get(picture.getexif().get(_ORIENTATION, 1))
    return picture if turn is None else picture.transpose(turn)


def _as_bgr(picture: Pillow.Image) -> Image:
    if picture.mode.startswith(("I", "F")):
        # Deep grey files often use only 10 or 12 of their bits.
        deep = np.nan_to_num(np.asarray(picture, np.float32))
        return cv2.cvtColor(
            cv2.convertScaleAbs(deep, alpha=255 / max(float(deep.max()), 1e-6)), cv2.COLOR_GRAY2BGR
        )
    if "A" in picture.mode.upper() or "transparency" in picture.info:
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "grey"), picture.convert("RGBA"))
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
