import os
import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, VideoFile, is_video, video
from tests.hardware.support import film

KINDS = ["mp4", "mov", "avi", "mkv"]


def refusal(path):
    with pytest.raises(CameraError) as caught, VideoFile(path) as opened:
        list(opened)
    name, _, cause = str(caught.value).partition(": ")
    assert name == str(path)
    return cause


@pytest.mark.parametrize("kind", [*KINDS, "ts"])
def test_frames_come_in_order_with_their_times(tmp_path, kind):
    with VideoFile(film(tmp_path / f"throw.{kind}")) as opened:
        frames = list(opened)
        assert opened.read() is None
    assert [frame.index for frame in frames] == list(range(20))
    assert [frame.seconds for frame in frames] == pytest.approx([n / 25 for n in range(20)], abs=0.002)
    assert [frame.image[4:12, :, 0].mean() for frame in frames] == pytest.approx(range(0, 200, 10), abs=5)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.999])
def test_a_video_cut_short_is_refused_before_any_frame(tmp_path, kind, share):
    path = film(tmp_path / f"throw.{kind}")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(CameraError, match="cut short"):
        VideoFile(path)


def test_damage_in_the_middle_is_not_taken_for_the_end(tmp_path):
    path = film(tmp_path / "throw.avi")
    raw = bytearray(path.read_bytes())
    start = raw.index(b"\xff\xd8", len(raw) // 2)
    end = raw.index(b"\xff\xd9", start)
    raw[start:end] = bytes(end - start)
    path.write_bytes(raw)
    assert refusal(path).startswith("the video is damaged at frame")


def test_notes_that_a_phone_appends_do_no_harm(tmp_path):
    path = film(tmp_path / "throw.mp4")
    path.write_bytes(path.read_bytes() + b"Image_UTC_Data1700000000SEFT")
    assert len(list(VideoFile(path))) == 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"Five dice, thrown well.\n" * 500, "not a video"),
        (b"ffconcat version 1.0\nfile other.mp4\n", "not a video"),
        (cv2.imencode(".png", np.zeros((8, 8), np.uint8))[1].tobytes(), "not a video"),
        (b"FLV" + bytes(100), "the video is damaged, or has no frames that can be decoded"),
    ],
    ids=["empty", "text", "playlist", "picture", "no frames"],
)
def test_other_files_are_refused_by_cause(tmp_path, content, cause):
    (tmp_path / "throw.mp4").write_bytes(content)
    assert refusal(tmp_path / "throw.mp4") == cause


def test_what_is_no_file_is_refused_without_blocking(tmp_path):
    os.mkfifo(tmp_path / "pipe.mp4")
    assert refusal(tmp_path / "gone.mp4") == "No such file or directory"
    assert refusal(tmp_path) == "a folder, not a video"
    assert refusal(tmp_path / "pipe.mp4") == "not a video file"
    assert is_video(tmp_path / "pipe.mp4")


def test_huge_frames_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "MAX_MEGAPIXELS", 0.005)
    assert "larger than the limit" in refusal(film(tmp_path / "throw.mp4"))


ODD_NAMES = ["12:30.mp4", "throw %03d.mp4", "dés 🎲.MP4", "no suffix", "really.jpg"]


@pytest.mark.parametrize(
    "name", ODD_NAMES + [os.fsdecode(b"d\xe9s.mp4")] * (sys.platform == "linux"), ids=ascii
)
def test_any_name_will_do(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    film(tmp_path / "throw.mp4").rename(name)
    assert is_video(tmp_path / name)
    assert len(list(VideoFile(name))) == 20


def test_pictures_are_not_videos_whatever_their_names(tmp_path):
    jpeg = cv2.imencode(".jpg", np.zeros((8, 8), np.uint8))[1].tobytes()
    for name, content in {"a.jpg": jpeg, "b.mp4": jpeg, "c.heic": b"\0\0\0\x18ftypheic"}.items():
        (tmp_path / name).write_bytes(content)
        assert not is_video(tmp_path / name)
    assert not is_video(tmp_path / "gone.jpg")
