from dataclasses import replace
from itertools import combinations, pairwise

import cv2
import numpy as np
import pygame
import pytest

from kiosk.screens.drawing.theme import RING
from kiosk.screens.parts import dice, tokens
from kiosk.table.games.airships import AirshipsTrip
from kiosk.table.games.ship import ShipTurn
from kiosk.table.seats import COLOURS
from kiosk.table.view import Mark, Picture, Tone
from tests.screens import views
from tests.screens.looking import drawn, pixels

FACES = ["1", "2", "3", "4", "5", "6", "V", "X", "star", "?"]


def grey_die(face, black=False, scoring=False, ringed=False):
    ground = pygame.Surface((120, 120))
    ground.blit(dice.die_image(face, black, scoring, ringed, 100), (0, 0))
    return pygame.surfarray.array3d(ground).mean(axis=2)


@pytest.mark.parametrize("black", [False, True])
@pytest.mark.parametrize("spots", range(1, 7))
def test_a_die_has_its_number_of_spots(spots, black):
    top = grey_die(str(spots), black)[22:98, 22:98]
    assert cv2.connectedComponents(((top > 128) == black).astype(np.uint8))[0] - 1 == spots


def test_no_two_dice_look_alike_even_without_colour():
    pictures = [grey_die(face, black) for face in FACES for black in (False, True)]
    pictures += [grey_die("3", scoring=True), grey_die("3", ringed=True)]
    assert min((abs(one - other) > 60).sum() for one, other in combinations(pictures, 2)) > 150


def test_dice_have_smooth_edges():
    assert len(np.unique(pygame.surfarray.array_alpha(dice.die_image("1", False, False, False, 100)))) > 20


def test_the_pot_grows():
    sizes = [tokens.pile_size(chips) for chips in (0, 2, 10, 20, 40, 80)]
    inked = [
        (pygame.surfarray.array3d(tokens.pile_image(size, 94)) > 100).any(axis=2).sum() for size in sizes
    ]
    assert all(less < more for less, more in pairwise(inked))
    assert tokens.pile_size(10**9) == tokens.FULL_PILE


def test_the_ship_gains_its_captain_its_crew_and_its_cargo():
    turns = [ShipTurn(0), ShipTurn(1), ShipTurn(2), ShipTurn(3, 7)]
    harbour = [pixels(drawn(views.ship(turn=turn, hints=())))[20:360, 70:200].astype(int) for turn in turns]
    assert all((after - before > 60).sum() > 200 for before, after in pairwise(harbour))


def test_an_airship_is_as_far_along_as_its_score():
    def place(score):
        view = views.airships(turn=AirshipsTrip(0, 1000), hints=())
        seats = (replace(view.body.seats[0], score=score), view.body.seats[1])
        sky = pixels(drawn(replace(view, body=replace(view.body, seats=seats))))[:560, 66:200].astype(int)
        return np.nonzero((abs(sky - COLOURS[0][1]) < 12).all(axis=2))[0].max()

    start, half, end, beyond = (place(score) for score in (0, 500, 1000, 1900))
    assert end - start > 350
    assert half == pytest.approx((start + end) / 2, abs=2)
    assert beyond == end


@pytest.mark.parametrize("outline", [(), views.OUTLINE])
@pytest.mark.parametrize("size", [(800, 480), (1080, 1920)], ids=str)
def test_the_ring_goes_round_the_doubtful_die(size, outline):
    frame = np.zeros((720, 1280, 3), np.uint8)
    frame[470:530, 770:830] = (255, 0, 255)
    picture = Picture(marks=(Mark(800, 500, 60, tone=Tone.BAD),), outline=outline)
    for view in (views.page("Aim", picture=picture), views.ship(evidence=picture, shows_tray=False)):
        image = pixels(drawn(view, size, pictures={"live": frame}.get))
        die, ring = ((image == colour).all(axis=2) for colour in ((255, 0, 255), RING))
        if view.body.__class__.__name__ == "Play":  # it has the whole tray too, beside or under the close-up
            large = np.s_[size[0] * 2 // 5 :] if size[0] > size[1] else np.s_[:, : size[1] // 2]
            die, ring = die[large], ring[large]
        assert np.argwhere(ring).mean(axis=0) == pytest.approx(np.argwhere(die).mean(axis=0), abs=2.5)


def test_a_missing_picture_is_said_to_be_missing():
    assert "No picture" in drawn(views.ship(), pictures=lambda key: None).text
    assert "No picture" not in drawn(views.ship()).text


@pytest.mark.parametrize("shape", [(1, 1, 3), (480, 640), (2000, 30, 3), (3000, 4000, 3)], ids=str)
def test_a_frame_of_any_shape_is_shown(shape):
    frame = np.full(shape, 123, np.uint8)
    for name in ("ship", "question", "calibration"):
        assert (pixels(drawn(views.VIEWS[name], pictures=lambda key: frame)) == 123).all(axis=2).sum() > 100
