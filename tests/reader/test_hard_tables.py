"""Tables whose dice or floors have misled a reader."""

from collections import Counter

import numpy as np
import pytest

from tests.reader.shortfalls import shortfall
from tests.reader.stored_tables import outcomes, stored_table
from vision.reader import HAND
from vision.synthetic.film import cast_shadow
from vision.synthetic.paint import flat_turn


@pytest.mark.parametrize(
    "name",
    [
        "marbled-with-tiny-pips",
        "glint-in-a-middle-pip",
        "flush-on-a-pale-floor",
        "flush-and-burnt-out",
        "black-die-on-a-coin",
        "ringed-pips-under-glare",
        "ones-that-make-the-tray-a-five",
        "shadows-as-square-as-dice",
        "faint-to-the-detector",
        "floor-like-skin",
        "flush-and-red-on-red",
        "shadow-across-a-one",
        "thin-gold-letters",
    ],
)
def test_a_hard_table_calibrates_and_is_mostly_right_and_never_wrong(name):
    results = outcomes(name)
    assert "wrong" not in results
    assert results.count("right") >= 9


@pytest.mark.parametrize(
    "name",
    [
        "worn-like-a-lower-face",
        "side-shows-two-more-pips",
        "burnt-out-three",
        pytest.param("faint-middle-pip", marks=shortfall("the 5 is read as a 4")),
        "specks-in-stone",
        "die-on-a-token",
        "black-on-black-in-the-dark",
        "pale-die-by-a-dark-wall",
    ],
)
def test_a_misleading_throw_is_right_or_asked_about(name):
    assert set(outcomes(name)) in ({"right"}, {"unsure"}, {"right", "unsure"})


def test_a_hand_is_still_seen_over_a_floor_like_skin():
    reader, (throw,) = stored_table("hand-over-a-floor-like-skin")
    assert reader.read(throw.picture).problem == HAND


def test_a_floor_of_the_dices_own_colour_is_not_one_more_die():
    reader, throws = stored_table("floor-of-the-dices-colour")
    assert [len(reader.read(throw.picture).dice) for throw in throws] == [4] * 12


def test_a_black_die_that_glare_turns_grey_can_be_taught():
    reader, _ = stored_table("black-die-grey-with-glare")
    assert sum(face.dark for face in reader.profile.faces) == 6


def test_a_square_shadow_in_a_teaching_shot_is_not_a_sixth_die():
    reader, _ = stored_table("square-shadow-in-a-shot")
    assert len(reader.profile.faces) == 5 * 6


def under_shadows(number):
    """The faces thrown and the reading, with the edge of a deep shadow across one die at twelve angles."""
    reader, throws = stored_table(f"to-be-shadowed-{number}")
    for throw in throws:
        for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False):
            picture = throw.picture.copy()
            half = np.array([(0, 1), (0, -1), (1, -1), (1, 1)]) @ flat_turn(angle)
            cast_shadow(picture, throw.first + half * 2000, 0.62, 2)
            yield throw.faces, reader.read(picture)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_edge_of_a_deep_shadow_across_a_face_is_never_misread(number):
    sure = [(faces, reading) for faces, reading in under_shadows(number) if reading.sure]
    assert sure
    for faces, reading in sure:
        assert Counter(die.face for die in reading.dice) <= Counter(faces)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_edge_of_a_deep_shadow_hides_no_die(number):
    assert all(len(reading.dice) == len(faces) for faces, reading in under_shadows(number) if reading.sure)
