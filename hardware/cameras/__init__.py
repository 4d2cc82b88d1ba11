"""Pi cameras, webcams, streams and video files behind one protocol, and a feed that keeps one running."""

from hardware.cameras.base import CameraAbsent, CameraDevice, CameraError, Controls, Frame
from hardware.cameras.choose import CameraInfo, is_device, is_live, list_cameras, open_camera
from hardware.cameras.containers import is_video
from hardware.cameras.feed import FRAMES_HELD, CameraFeed
from hardware.cameras.supervisor import CameraState, CameraStatus, Patience
from hardware.cameras.video import VideoFile

__all__ = [
    "FRAMES_HELD",
    "CameraAbsent",
    "CameraDevice",
    "CameraError",
    "CameraFeed",
    "CameraInfo",
    "CameraState",
    "CameraStatus",
    "Controls",
    "Frame",
    "Patience",
    "VideoFile",
    "is_device",
    "is_live",
    "is_video",
    "list_cameras",
    "open_camera",
]
