"""Only what has changed is read again, and the other dice keep their tracks."""

from dataclasses import replace

from tests.watch.scene import with_dice
from vision.reader import Reader
from vision.reading import Doubt, Reading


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
