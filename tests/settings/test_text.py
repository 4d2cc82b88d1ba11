"""Text reads the same however it was saved, in a file or a line at a time."""

import codecs
import io

import pytest

from kiosk.text import TextError, decode, read_text, split_lines

SAVED_AS = {
    **{
        name: lambda text, name=name: text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    },
    "added to": lambda text: codecs.BOM_UTF8 + text.encode("cp1252"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}
WESTERN = ["Ann", "Zoë", "O’Brien", "€", "“Œuf”", "Björk Guð", "ß", "a\N{NO-BREAK SPACE}b"]
OTHERS = ["李", "Дима", "🎲", "Ċ上"]  # the last has the byte of a line end in its UTF-16


class Trickle(io.BytesIO):
    def read1(self):
        return self.read(1)


@pytest.mark.parametrize("encoding", SAVED_AS)
def test_a_name_is_never_garbled(encoding):
    for name in WESTERN + (OTHERS if "utf" in encoding else []):
        for text in (name, f"join {name}", "# coding: cp1252\n" + "ante = 5\n" * 900 + f"# {name}"):
            assert decode(SAVED_AS[encoding](text)) == text
        lines = split_lines(Trickle(SAVED_AS[encoding](f"join {name}\nskip")), 100)
        assert list(map(decode, lines)) == [f"join {name}", "skip"]


def test_a_file_that_is_not_text_is_named(tmp_path):
    (tmp_path / "taps").write_bytes(b"\xff\x00\x81")
    with pytest.raises(TextError, match="taps: not text in UTF-8"):
        read_text(tmp_path / "taps", 100)
