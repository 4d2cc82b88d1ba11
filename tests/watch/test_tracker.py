"""The tracker on its own: no reader, no detector, and places in whole die edges."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.reading import Die, Guess
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.watch.approach import Approach, Came, Lying, trace
from vision.watch.frame_gate import FrameGate
from vision.watch.history import FrameHistory
from vision.watch.identity import Found, identify, thrown_at
from vision.watch.pause import Pause
from vision.watch.scan import Blob, Detected, Scan
from vision.watch.track import Track, TrackState, next_state
from vision.watch.tracker import Tracker

EDGE = 16
HERE = 5 + 4j
PIPS = {"1": [0], "2": [-1 - 1j, 1 + 1j], "4": [-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j]}


def scans(*frames):
    """Ten a second. Each lists (face, place) for dice, and ("hand", place) for a hand 3 edges across."""
    gate, made, before = FrameGate(), [], []
    for number, things in enumerate(frames):
        image, hand = np.full((144, 240, 3), (40, 90, 30), np.uint8), np.zeros((72, 120), np.uint8)
        blobs = []
        for face, place in things:
            x, y = round(place.real * EDGE), round(place.imag * EDGE)
            if face == "hand":
                cv2.circle(image, (x, y), 24, (120, 150, 200), -1)
                cv2.circle(hand, (x // 2, y // 2), 12, 1, -1)
                continue
            cv2.rectangle(image, (x - 8, y - 8), (x + 8, y + 8), (235, 235, 235), -1)
            for pip in map(complex, PIPS[face]):
                cv2.circle(image, (x + round(4 * pip.real), y + round(4 * pip.imag)), 2, (20, 20, 20), -1)
            blobs.append(Blob(complex(x, y), True, bool(number) and (face, place) not in before))
        made.append(Scan(gate.admit(image, number / 10), EDGE, tuple(blobs), hand, hand, Detected({}, hand)))
        before = things
    return made


def way(*frames, earlier=()):
    """The approach of the 4 that ends up HERE."""
    (approach,) = trace(scans(*frames, [("4", HERE)], [("4", HERE)]), [HERE * EDGE], earlier)
    return approach


HISTORIES = {
    "turns over on its way": ([[], [("1", HERE - 3)], [("2", HERE - 1.5)]], Came.ROLLING),
    "turns over just once": ([[], [("2", HERE - 0.6)]], Came.ROLLING),
    "spins on the spot": ([[], *[[(face, HERE + 0.2)] for face in "121212"]], Came.ROLLING),
    "tips past its place and rocks back": ([[], [("4", HERE - 0.3)], [("4", HERE + 0.25)]], Came.ROLLING),
    "slides a long way on one face": ([[], [("4", HERE - 4)], [("4", HERE - 2)]], Came.GLIDING),
    "turns over in the fingers": (
        [[], [("hand", HERE - 1), ("2", HERE - 1)], [("hand", HERE)]],
        Came.UNCOVERED,
    ),
    "is set down beside a die that is then taken": (
        [[("2", HERE + 1.2)], [("2", HERE + 1.2), ("hand", HERE - 1.5)], [("hand", HERE)]],
        Came.UNCOVERED,
    ),
    "is half uncovered": ([[], [("hand", HERE)], [("hand", HERE + 1.9), ("2", HERE - 0.36)]], Came.UNCOVERED),
    "appears between two frames": ([[], []], Came.UNSEEN),
    "was always there": ([], Came.UNSEEN),
}


@pytest.mark.parametrize("history", HISTORIES)
def test_how_a_die_came_is_read_from_its_own_history(history):
    frames, came = HISTORIES[history]
    assert way(*frames).came is came


def test_a_knocked_die_is_followed_back_to_where_it_lay():
    old = HERE - 3
    approach = way([("2", old)], [("2", old)], [("1", old + 1.5)], earlier=[Lying(old * EDGE, 0.2)])
    assert approach.origin == old * EDGE


def test_a_die_is_not_followed_back_to_another_that_lay_there_already():
    first, second = ("4", HERE + 2.5), ("2", HERE)
    hand, half_hidden = ("hand", first[1]), ("1", first[1])
    frames = (
        [],
        [hand],
        [first],
        [second, hand],
        [second, half_hidden],
        [second, hand],
        *[[first, second]] * 2,
    )
    ways = trace(scans(*frames), [first[1] * EDGE, second[1] * EDGE], ())
    assert [each.came for each in ways] == [Came.UNCOVERED, Came.UNSEEN]


def die(face, track=0):
    return Die((Guess(face, 1.0),), 0.0, 0, 0, EDGE, track=track)


def test_a_track_goes_through_its_states():
    def states(*frames):
        read, *later = scans([("4", HERE)], *frames)
        track, seen = Track(die("4"), HERE * EDGE, read.frame), []
        for scan in later:
            track = next_state(track, scan)
            seen.append(track.state.name)
        return " ".join(seen)

    assert states([("4", HERE)], [("hand", HERE)], [("hand", HERE + 5)], []) == "LYING HIDDEN LIFTED GONE"
    assert states([("4", HERE + 1)], [("4", HERE + 2)]) == "STRUCK STRUCK"
    assert states([]) == "GONE"


SIX = Track(die("6", track=7), 0j, scans([])[0].frame)
STRUCK = replace(SIX, state=TrackState.STRUCK, missed=10.2, emptied=10.2)
PICKED_UP = replace(SIX, state=TrackState.LIFTED, missed=8, emptied=8.5)
ROLLED = Approach(Came.ROLLING, 10, 10.5, travel=3)
SET_DOWN = Approach(Came.UNCOVERED, 9, 10.5)
FROM_THERE = replace(ROLLED, origin=0j)
SKIDDED = Approach(Came.GLIDING, 10.2, 10.5, travel=2)
STOPPED_DEAD = Approach(Came.UNCOVERED, 10, 10.15)
FLICKED = Approach(Came.UNSEEN, 10.2, 10.35, origin=0j)  # it went from one place to the other between frames

CASES = {
    "left lying": (SIX, [("6", 0, Approach(Came.UNSEEN)), ("2", 4, ROLLED)], "unmoved:7 tumbled"),
    "thrown again to the same spot and face": (PICKED_UP, [("6", 0, ROLLED)], "tumbled"),
    "snatched up, and thrown at once": (
        replace(PICKED_UP, missed=9.7, emptied=9.9),
        [("6", 2, ROLLED)],
        "tumbled",
    ),
    "put back on the same spot": (PICKED_UP, [("6", 0, SET_DOWN)], "placed"),
    "carried across the tray": (PICKED_UP, [("6", 9, SET_DOWN)], "slid:7"),
    "taken away, and another set down": (replace(PICKED_UP, taken=8.8), [("6", 9, SET_DOWN)], "placed"),
    "turned by hand": (replace(PICKED_UP, missed=9, emptied=10.4), [("3", 0.5, SET_DOWN)], "slid:7"),
    "hidden by an onlooker as a die lands": (
        replace(SIX, state=TrackState.HIDDEN, missed=10.3),
        [("2", 2, ROLLED)],
        "tumbled",
    ),
    "knocked along": (STRUCK, [("6", 2, FROM_THERE), ("2", 1, ROLLED)], "slid:7 tumbled"),
    "seen to skid": (STRUCK, [("6", 2, SKIDDED), ("2", 1, ROLLED)], "slid:7 tumbled"),
    "not the 6 that was skidding while it still lay there": (
        STRUCK,
        [("6", 2, replace(SKIDDED, started=9.9)), ("2", 1, ROLLED)],
        "unknown unknown",
    ),
    "nudged under the hand": (STRUCK, [("6", 0.5, SET_DOWN), ("2", 2, ROLLED)], "slid:7 tumbled"),
    "perhaps not the 6 that came close by from elsewhere": (
        STRUCK,
        [("6", 0.5, replace(SKIDDED, travel=0.4)), ("2", 2, ROLLED)],
        "unknown unknown",
    ),
    "perhaps not the 3 that came out from under the hand": (
        STRUCK,
        [("3", 1, replace(STOPPED_DEAD, origin=0j)), ("2", 2, ROLLED)],
        "unknown unknown",
    ),
    "tipped between two frames by a die that stopped dead": (
        STRUCK,
        [("3", 1, FLICKED), ("2", -1.2, STOPPED_DEAD)],
        "slid:7 tumbled",
    ),
    "tipped where it lay, perhaps by a thrown 6": (
        STRUCK,
        [("3", 0.1, replace(FLICKED, started=8)), ("6", 1.5, ROLLED)],
        "unknown unknown",
    ),
    "perhaps tipped under the hand by a 6, where no die was seen to roll": (
        STRUCK,
        [("6", 1, STOPPED_DEAD), ("3", -1, Approach(Came.UNCOVERED, 10, 10.1))],
        "unknown unknown",
    ),
    "still moving when the die that struck it has stopped": (
        STRUCK,
        [("6", 0.4, FLICKED), ("2", -1.2, STOPPED_DEAD)],
        "slid:7 tumbled",
    ),
    "pushed a little by a die that is set down": (
        STRUCK,
        [("6", 0.4, FLICKED), ("2", -0.6, replace(STOPPED_DEAD, stopped=10.35))],
        "slid:7 placed",
    ),
    "knocked away by a die that takes its place and looks like it": (
        replace(SIX, emptied=10.2),
        [("6", 3, replace(SKIDDED, origin=0j)), ("4", 0, ROLLED)],
        "slid:7 tumbled",
    ),
    "knocked along or over, since a 6 may have been thrown": (
        STRUCK,
        [("6", 2, ROLLED), ("2", 1, ROLLED)],
        "unknown unknown",
    ),
    "knocked over, and followed": (STRUCK, [("3", 2, FROM_THERE), ("2", 1, ROLLED)], "slid:7 tumbled"),
    "perhaps not the 3 that rolled far on from there": (
        STRUCK,
        [("3", 4, FROM_THERE), ("2", 1, ROLLED)],
        "unknown unknown",
    ),
    "perhaps not the 3 that came from where a hand hid it": (
        replace(STRUCK, state=TrackState.LIFTED),
        [("3", 2, FROM_THERE), ("2", 1, ROLLED)],
        "unknown unknown",
    ),
    "either of two that came from under the hand where it lay": (
        replace(STRUCK, state=TrackState.LIFTED),
        [("6", 0.4, FROM_THERE), ("4", 1.7, FROM_THERE)],
        "unknown unknown",
    ),
    "perhaps unread, and not the one die that rolled": (STRUCK, [("4", 3, ROLLED)], "unknown"),
    "not sent flying by a die that came in a cut": (
        STRUCK,
        [("6", 2, Approach(Came.UNSEEN, 10.2, 10.2)), ("2", 5, Approach(Came.UNSEEN, 10.2, 10.2))],
        "slid:7 unknown",
    ),
    "knocked over, and lost": (STRUCK, [("3", 2, ROLLED), ("2", 1, ROLLED)], "unknown unknown"),
    "followed to a 3, with a 6 close by": (
        STRUCK,
        [("3", 2, FROM_THERE), ("6", 1, ROLLED)],
        "unknown unknown",
    ),
    "one stops under the throwing hand": (
        PICKED_UP,
        [("6", 4, SET_DOWN), ("2", 6, ROLLED)],
        "tumbled tumbled",
    ),
    "one stops just before the other is first seen": (
        PICKED_UP,
        [("6", 4, replace(SET_DOWN, stopped=9.95)), ("2", 6, ROLLED)],
        "tumbled tumbled",
    ),
    "set down long after a roll": (
        replace(PICKED_UP, taken=8.8),
        [("1", 4, Approach(Came.UNCOVERED, 12, 12.5)), ("2", 6, ROLLED)],
        "placed tumbled",
    ),
    "skidded in on one face": (PICKED_UP, [("1", 4, replace(ROLLED, came=Came.GLIDING))], "placed"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_six_is(case):
    track, dice, expected = CASES[case]
    ways = [approach for _, _, approach in dice]
    found = [
        Found(
            die(face), complex(place * EDGE), approach, face == "6" and not place, thrown_at(approach, ways)
        )
        for face, place, approach in dice
    ]
    words = (f"{each.arrival}:{each.track}".removesuffix(":0") for each in identify([track], found, EDGE))
    assert " ".join(words) == expected


def test_a_row_that_is_nudged_along_keeps_every_track():
    row = [replace(STRUCK, die=die("X", track), place=complex(track * EDGE)) for track in (1, 2, 3)]
    slid = Approach(Came.GLIDING, 10.2, 10.4, travel=0.9)
    found = [Found(die("X"), track.place + 0.9 * EDGE, slid) for track in row]
    dice = identify(row, found, EDGE)
    assert sorted((each.track, each.arrival) for each in dice) == [(1, "slid"), (2, "slid"), (3, "slid")]


def test_a_die_that_was_hidden_at_a_reading_is_dropped_once_its_place_is_seen_empty():
    read, hidden, empty = scans([("4", HERE)], [("hand", HERE)], [])
    tracker, history = Tracker(), FrameHistory(read.frame)
    tracker.accept([Track(die("4"), HERE * EDGE, read.frame)], read.seconds)
    counts = []
    for scan in (hidden, empty):
        history.scans.append(scan)
        tracker.follow(scan)
        counts.append(len(tracker.accept(tracker.match([], history), scan.seconds)))
    assert counts == [1, 0]


def test_a_thing_that_seemed_to_move_holds_up_no_reading_once_the_tray_is_quiet():
    seen = scans([], [("4", HERE)])
    pause = Pause(seen[-1].frame, [], None, since=0.1, needs=0.1)
    assert not pause.has_lasted(0.6, seen, quiet=0.1)
    assert pause.has_lasted(0.6, seen, quiet=0.5)


def test_a_die_that_changed_with_no_movement_seen_does_not_seem_to_move_for_ever():
    camera = VirtualTable("standard", seed=1, size=(640, 360))
    profile, gate, frames = calibrated(camera), FrameGate(), []
    for faces in ("", "4"):
        camera.lay(faces)
        frames += [gate.admit(image, seconds, profile) for image, seconds in camera.frames()][-2:]
    _, empty, *lying = frames
    history = FrameHistory(empty)
    history.scanner.calibrate(profile, empty)
    assert [[blob.moving for blob in history.scan(frame).blobs] for frame in lying] == [[True], [False]]
