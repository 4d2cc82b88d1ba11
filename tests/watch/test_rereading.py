"""Only what has changed is read again, and the other dice keep their tracks."""

from dataclasses import replace

from tests.watch.scene import with_dice
from tests.watch.test_tracker import EDGE, HERE, die, scans
from vision.reader import Reader
from vision.reading import Doubt, Reading
from vision.watch.history import FrameHistory
from vision.watch.rereading import unread
from vision.watch.track import Track
from vision.watch.tracker import Tracker


def followed(*frames):
    """A tracker that read the first of these frames and followed the rest, and their history."""
    read, *later = scans(*frames)
    tracker, history = Tracker(), FrameHistory(read.frame)
    tracker.accept([Track(die(face), place * EDGE, read.frame) for face, place in frames[0]], read.seconds)
    history.scans = [read, *later]
    for scan in later:
        tracker.follow(scan)
    return tracker, history


def test_a_new_die_and_its_neighbour_are_read_but_not_a_far_die_or_a_hand():
    near, far, new, hand = HERE, HERE + 4, HERE - 1.3, HERE + 7 + 3j
    kept = [("4", near), ("2", far)]
    tracker, history = followed(kept, [*kept, ("1", new), ("hand", hand)])
    mask, _ = unread(history.scans[-1], history.scans[0], tracker.tracks)
    marked = [mask[round(at.imag * EDGE / 2), round(at.real * EDGE / 2)] for at in (new, near, far, hand)]
    assert marked == [1, 1, 0, 0]


def test_a_die_that_was_not_read_again_is_not_taken_for_a_new_one_with_its_face():
    kept, new = [("4", HERE)], HERE + 2
    tracker, history = followed(kept, [*kept, ("hand", new + 0.5)], [*kept, ("4", new)])
    tracks = tracker.match([replace(die("4"), x=new.real * EDGE, y=new.imag * EDGE)], history)
    assert [(each.die.track, each.die.arrival) for each in tracks] == [(0, "placed"), (1, "unmoved")]


def test_a_die_that_is_in_doubt_in_one_frame_is_read_again_in_a_later_one(monkeypatch):
    scene, read, unlucky = with_dice("6"), Reader.read, []

    def once_blurred(reader, picture, *arguments):
        reading = read(reader, picture, *arguments)
        if any(each.face == "1" for each in reading.dice) and not unlucky:
            unlucky.append(picture)
        if unlucky and picture is unlucky[0]:
            return Reading(tuple(replace(each, doubt=Doubt.MOVING) for each in reading.dice))
        return reading

    monkeypatch.setattr(Reader, "read", once_blurred)
    scene.throw("1")
    (reading,) = filter(None, [scene.watcher.see(image.copy(), now) for image, now in scene.frames(0.3)])
    assert unlucky
    assert reading.sure


def test_a_throw_beside_kept_dice_is_all_that_the_reader_gives(monkeypatch):
    scene, faces, read = with_dice("4 5 6"), set(), Reader.read

    def spy(*arguments):
        reading = read(*arguments)
        faces.update(each.face for each in reading.dice)
        return reading

    monkeypatch.setattr(Reader, "read", spy)
    scene.throw("1")
    assert scene.seen() == [{"tumbled": "1", "unmoved": "4 5 6"}]
    assert "1" in faces
    assert not faces >= {"4", "5", "6"}


def test_only_a_die_that_moves_outside_the_fingers_can_have_been_thrown():
    def carried(place):
        return [("4", place), ("hand", place)]

    _, history = followed([("4", HERE)], carried(HERE + 1), carried(HERE + 2))
    assert not history.free_die_moved(since=0)
    _, history = followed([("4", HERE)], [("4", HERE + 2)], [("4", HERE + 2)])
    assert history.free_die_moved(since=0.1)
    assert not history.free_die_moved(since=0.2)
