"""Runs the camera for a moment, in the same killable process as the kiosk does."""

from hardware.cameras import CameraFeed, CameraState, CameraStatus, Controls, Frame, is_live
from hardware.gpio import is_raspberry_pi
from kiosk.doctor.finding import Finding, fail, from_message, ok, skip, warn
from kiosk.settings import Settings

SETTLING = 15  # frames that are not judged, while the exposure finds its level
JUDGED = 30
SLOWEST_FPS = 14.5  # the kiosk is made to work down to 15
FEWEST_ROWS = 480
DARKEST, BRIGHTEST = 25, 230  # mean pixel values
RESEAT = "Unplug it and plug it in again; for a ribbon, switch off first. If this goes on, change the cable."


def check(settings: Settings, controls: Controls) -> Finding:
    if settings.camera == "virtual" and not is_raspberry_pi():
        return skip("The settings choose the virtual table.")
    name = "auto" if settings.camera in ("", "virtual") else settings.camera  # as an installed kiosk does
    with CameraFeed(name, controls or {"mains_hz": settings.mains_hz}) as feed:
        frames, status = sample(feed)
    if status.state == CameraState.ABSENT and not settings.camera and not is_raspberry_pi():
        return from_message("warn", status.message, "Plug in a USB camera, or play on the virtual table.")
    if status.state == CameraState.ABSENT and not is_live(name):
        return fail(status.message, "Correct `camera` in the settings.")
    return judge(frames, status)


def sample(feed: CameraFeed) -> tuple[list[Frame], CameraStatus]:
    """Ends, because the feed gives up on a camera that is silent for long."""
    frames: list[Frame] = []
    while len(frames) < SETTLING + JUDGED:
        status = feed.status
        if status.state not in (CameraState.STARTING, CameraState.WORKING):
            return frames, status
        if frame := feed.take(0.1):
            frames.append(frame)
    return frames[SETTLING:], feed.status


def judge(frames: list[Frame], status: CameraStatus) -> Finding:
    if status.state not in (CameraState.WORKING, CameraState.ENDED):
        finding = from_message("fail", status.message.removesuffix(" Restarting it."))
        return fail(finding.detail, finding.fix or RESEAT)
    if len(frames) < 2:
        return fail("The video is too short to play from.", "Correct `camera` in the settings.")
    first, last = frames[0], frames[-1]
    height, width = last.image.shape[:2]
    fps = (last.index - first.index) / (last.seconds - first.seconds)
    detail = f"{width}×{height} at {fps:.0f} frames a second"
    if last.image.mean() < DARKEST:
        return warn(f"{detail}, but dark.", "Light the tray, then calibrate again.")
    if last.image.mean() > BRIGHTEST:
        return warn(f"{detail}, but washed out.", "Shade the tray, then calibrate again.")
    if fps < SLOWEST_FPS:
        return warn(f"{detail}, which is too slow.", "Add light, and plug a USB camera in with no hub.")
    if min(height, width) < FEWEST_ROWS:
        return warn(f"{detail}, which is too coarse.", "Use a camera that gives 1280×720.")
    return ok(f"{detail}.")
