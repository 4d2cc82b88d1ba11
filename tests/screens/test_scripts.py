"""A name in any script is drawn or refused with the reason. It is never boxes, and never invisible."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.screens.drawing import lettering
from kiosk.screens.drawing.cache import SURFACES
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.fonts import lookup, runs, why_not_drawn
from kiosk.screens.fonts.runs import printable
from tests.needs import need
from tests.screens import views
from tests.screens.looking import drawn, faults

SCRIPTS = ("王小明", "김민수", "さくら", "محمد علي", "דוד לוי", "प्रिया शर्मा", "สมชาย", "😀 Jo", "🇬🇧", "❤️")
UNSEEN = ("\u200b", "\u200d", "\u2060\u200e", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u00ad", "\U000e0041")


def needs_fonts(text):
    fonts = lookup.system_fonts()
    drawn = all(any(font.has(each) for font in fonts) for each in text if each.isalnum() or each > "\uffff")
    need(drawn, "one of fontconfig, fonts-noto-core, fonts-wqy-microhei and fonts-noto-color-emoji")
    need(runs.features.check("raqm"), "libfribidi")


def image(text):
    lettering.start()
    return lettering.line_image(printable(text), Face.SANS, 30, (255, 255, 255), 9999)


def ink(text):
    return pygame.surfarray.array_alpha(image(text))


def forget():
    for module in (runs, lettering):
        for remembered in vars(module).values():
            if hasattr(remembered, "cache_clear"):
                remembered.cache_clear()
    SURFACES.clear()


@pytest.fixture
def changed(monkeypatch):
    """For a test that takes something from the machine: nothing worked out with or without it is kept."""
    forget()
    yield monkeypatch
    forget()


@pytest.mark.parametrize("name", SCRIPTS, ids=ascii)
@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_a_name_in_another_script_is_accepted_and_drawn(name, size):
    needs_fonts(name)
    screen = drawn(views.airships(("Ann", name, *views.CROWD[2:])), size)
    assert why_not_drawn(name) is None
    assert faults(screen) == []
    assert next(line for line in screen.written if line.text == name).ink.w > 10


@pytest.mark.parametrize("letters", ["王小明", "김민수", "محد", "דול", "परय", "😀🎲🍺"], ids=ascii)
def test_each_letter_has_a_shape_of_its_own_where_boxes_would_be_alike(letters):
    needs_fonts(letters)
    assert len({ink(letter).tobytes() for letter in letters}) == len(letters)


def test_hebrew_runs_from_the_right_in_a_line_that_runs_from_the_left():
    needs_fonts("שלי")
    # The tall lamed shows which end a word's first letter is at.
    word = ink("לששש") > 128
    assert word[:, word.any(axis=0).argmax()].argmax() > len(word) * 0.7
    line = runs.runs("דוד לוי pays שרה: 5", Face.SANS)
    assert [run.text for run in line if run.text != " "] == ["לוי", "דוד", "pays", "שרה", ":", "5"]


@pytest.mark.parametrize(("whole", "parts"), [("سسس", "سسس"), ("क्ष", "कष"), ("👨‍👩‍👧", "👨👩")], ids=ascii)
def test_letters_that_join_are_drawn_joined(whole, parts):
    needs_fonts(parts)
    assert image(whole).get_width() < 0.9 * sum(image(part).get_width() for part in parts)


def test_an_emoji_keeps_its_colours():
    needs_fonts("😀")
    red, _, blue, _ = pygame.transform.average_color(
        image("😀"), image("😀").get_bounding_rect().inflate(-9, -9)
    )
    assert red > blue + 80


@pytest.mark.parametrize("name", UNSEEN, ids=ascii)
def test_a_name_that_cannot_be_seen_is_refused_and_from_an_old_log_is_given_by_its_code(name):
    code = f"U+{ord(name[0]):04X}"
    assert code in why_not_drawn(name)
    for line in (name, f"{name}’s trip", f"Ann pays {name}.", f"{name}: throw 2 dice"):
        assert code in printable(line)


@pytest.mark.parametrize("name", ["Ann\u200b", "A\u200dnn", "\u202eAnn", "Ann\ufe0e", "Ann\ufe0f"], ids=ascii)
def test_a_hidden_character_cannot_make_a_second_ann(name):
    assert "cannot be seen" in why_not_drawn(name)
    assert printable(name) == "Ann"


def test_a_pile_of_accents_is_refused():
    assert "too many accents" in why_not_drawn("e" + "\u0301" * 9)


def test_with_no_system_fonts_other_scripts_are_refused_and_the_bundled_ones_are_not(changed):
    changed.setattr(lookup, "system_fonts", tuple)
    assert why_not_drawn("王小明") == "the name has a character that no font here can draw (U+738B)"
    assert "[U+738B]’s trip" in drawn(views.airships(("Ann", "王"))).text
    assert [name for name in (*views.FOREIGN, "O'Neil", "Zoe\u0308") if why_not_drawn(name)] == []


def test_a_machine_without_fontconfig_has_no_system_fonts(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert lookup.system_fonts.__wrapped__() == ()


def test_a_script_that_would_be_drawn_backwards_is_refused(changed):
    needs_fonts("דוד王")
    changed.setattr(runs.features, "check", lambda _feature: False)
    assert "libfribidi" in why_not_drawn("דוד")
    assert why_not_drawn("王") is None


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.characters(categories=("L", "M", "N", "P", "S", "Cf", "Co", "Cn")), min_size=1, max_size=4))
def test_any_name_leaves_ink_and_an_accepted_one_is_drawn_as_itself(name):
    assert ink(name).any()
    assert printable(printable(name)) == printable(name)
    if why_not_drawn(name) is None:
        assert "[U+" not in printable(name)
