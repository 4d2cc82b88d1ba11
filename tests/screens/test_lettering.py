from importlib.resources import files
from pathlib import Path

import pygame
import pytest

from kiosk.screens.drawing import lettering
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.fonts.lookup import is_bundled
from tests.screens.looking import drawn
from tests.screens.views import VIEWS


def shape(text, face):
    lettering.start()
    return pygame.image.tostring(lettering.line_image(text, face, 30, (255, 255, 255), 999), "RGBA")


@pytest.mark.parametrize("face", Face)
def test_accented_greek_and_cyrillic_letters_have_shapes_of_their_own(face):
    letters = "éÅßŁőșğễþΩάςЖяїЂ–−×…•·’°"
    assert not is_bundled("中", face)
    assert [letter for letter in letters if not is_bundled(letter, face)] == []
    assert len({shape(letter, face) for letter in letters}) == len(letters)


@pytest.mark.parametrize("face", Face)
def test_a_tall_accent_does_not_lower_the_line(face):
    lettering.start()
    plain, tall = (lettering.line_image(text, face, 60, (9, 9, 9), 999) for text in ("E", "Ễ"))
    assert abs(plain.get_bounding_rect(128).bottom - tall.get_bounding_rect(128).bottom) <= 1


def test_an_accent_typed_apart_is_joined_to_its_letter():
    assert lettering.printable("Zoe\u0308") == "Zoë"


def test_text_shrinks_before_it_is_cut():
    lettering.start()
    roomy, tight, hopeless = (
        lettering.fit("Featherstonehaugh", Face.SANS, (across, 40), 30, 14, 1) for across in (400, 130, 50)
    )
    assert roomy.size > tight.size
    assert roomy.lines == tight.lines == ("Featherstonehaugh",)
    assert hopeless.cut
    assert hopeless.lines[0].startswith("Feath")
    assert hopeless.lines[0].endswith("…")


@pytest.mark.parametrize("face", Face)
def test_each_font_comes_with_its_licence(face):
    family = face.value.split("-")[0].removesuffix("Condensed")
    assert "Copyright" in (files("kiosk.screens") / "fonts" / f"{family}-LICENSE.txt").read_text("utf-8")


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="open files cannot be counted here")
def test_fonts_keep_no_files_open():
    lettering.start()
    before = len(list(Path("/proc/self/fd").iterdir()))
    assert all(lettering.width("Ann", Face.SERIF, size) for size in range(301, 309))
    assert len(list(Path("/proc/self/fd").iterdir())) == before


def test_drawing_goes_on_after_pygame_has_been_stopped():
    drawn(VIEWS["ship"])
    pygame.quit()
    assert "Bo’s turn" in drawn(VIEWS["ship"], (802, 481)).text


def test_a_word_is_broken_over_the_lines_only_to_save_its_end():
    lettering.start()
    name = "Anne Featherstonehaugh"
    squeezed, broken, hopeless = (
        lettering.fit(name, Face.SANS, (room, 40), 14, 14, 2) for room in (90, 60, 30)
    )
    assert squeezed.lines == ("Anne", "Featherstonehaugh")
    assert ("".join(broken.lines), len(broken.lines), broken.cut) == (name, 2, False)
    assert hopeless.cut
