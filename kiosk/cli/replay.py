"""`dice-kiosk replay`: the whole kiosk on a recording."""

import gc
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from hardware.cameras import CameraError, VideoFile
from kiosk.app import Kiosk
from kiosk.cli.common import PATH, BadInput, complain, config_option, data_option, json_option
from kiosk.cli.showing import check_screenshot, print_move, save_screenshot, screenshot_option
from kiosk.core.journal import Journal
from kiosk.operator import Profiles
from kiosk.rules import HouseRules, Refused, Sitting
from kiosk.rules.games import GAME_CHOICES, find_game
from kiosk.rules.names import clean_players
from kiosk.rules.report import standing
from kiosk.runtime.playback import Playback, SlowPlayback
from kiosk.runtime.presses import read_presses
from kiosk.settings import SettingsError, SettingsFile, open_settings
from kiosk.store import StoreError
from kiosk.table.buttons.gestures import GUARD
from kiosk.table.buttons.inputs import Button
from kiosk.text import TextError
from vision.profile import Profile
from vision.types import VisionError

SLOWEST = 1000


@click.command()
@click.argument("video", type=PATH)
@click.option("--game", required=True, metavar="G", help=f"{GAME_CHOICES}.")
@click.option("--players", required=True, metavar="A,B", help="2 to 20 names, clockwise. The first starts.")
@click.option("--presses", type=PATH, metavar="FILE", help="Taps, one to a line, such as: 212 stand.")
@click.option("--profile", type=PATH, metavar="P", help="A table profile from `calibrate`.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Set a house rule, or throws=any.")
@click.option(
    "--slow",
    type=float,
    metavar="N",
    help=f"Run as on cores N times slower, up to {SLOWEST}. A Pi 4 is about 12, and a Pi 5 about 4.",
)
@screenshot_option
@data_option
@config_option
@json_option
def replay(
    video: Path,
    game: str,
    players: str,
    presses: Path | None,
    profile: Path | None,
    rules: tuple[str, ...],
    slow: float | None,
    png: Path | None,
    data: Path | None,
    config: Path | None,
    as_json: bool,
) -> None:
    """Play VIDEO through the whole kiosk, on its own clock, and print each move.

    Nothing is stored without --data, and no settings are read without --config.
    """
    if slow is not None and not 1 <= slow <= SLOWEST:
        raise BadInput(f"--slow must be from 1 to {SLOWEST}, not {slow:g}")
    try:
        chosen, seats = find_game(game), clean_players(players.split(","))
        settings = _settings(config, rules)
        taps = read_presses(presses) if presses else {}
        check_screenshot(png)
        with VideoFile(video) as frames:
            profiles = Profiles.for_recording(None if profile else data)
            if profile:
                profiles.adopt(Profile.load(profile))
            elif data:
                _check_profile(data / "profile", profiles)
            # The deal comes just before the film, so that a tap at its first frame is not too soon.
            with closing(Kiosk(settings, Journal(data), profiles, now=-GUARD)) as kiosk:
                kiosk.start(chosen, seats)
                if presses and not taps:  # not refused, since a film may have none
                    complain(f"{presses}: there are no presses in this file")
                _play(SlowPlayback(kiosk, slow) if slow else Playback(kiosk), frames, taps, as_json)
                if png:
                    save_screenshot(kiosk, png)
    except (Refused, SettingsError, TextError, CameraError, VisionError, StoreError) as error:
        raise BadInput(str(error)) from error


def _settings(config: Path | None, rules: tuple[str, ...]) -> SettingsFile:
    settings = (open_settings(config) if config else SettingsFile()).settings
    for rule in rules:
        name, _, value = rule.partition("=")
        if name.strip().lower() == "throws":  # the table's business, so the referee does not know it
            settings = settings.changed({"throws": value})
        else:
            settings = replace(settings, rules=HouseRules.parse([rule], settings.rules))
    in_memory = SettingsFile()
    in_memory.settings = settings
    return in_memory


def _check_profile(path: Path, profiles: Profiles) -> None:
    """Says so if the data folder has a profile that is passed over."""
    try:
        if profiles.problem:
            complain(profiles.problem)
        elif path.exists():
            Profile.load(path)
    except VisionError as error:
        complain(f"{error}; playing {'with its backup' if profiles.current else 'without a profile'}")


def _play(playback: Playback, video: VideoFile, taps: dict[int, list[Button]], as_json: bool) -> None:
    kiosk = playback.kiosk
    moves: list[Sitting] = []
    kiosk.journal.on_move = moves.append

    def print_moves(index: int, seconds: float) -> None:
        while moves and playback.shown_at <= seconds:
            move = moves.pop(0)
            print_move(move, index, as_json=as_json)
            if not as_json:
                click.echo(f"  Frame {index}. {standing(move.state)}")
        if kiosk.journal.trouble:
            raise StoreError(kiosk.journal.trouble)

    gc.freeze()  # as in live play
    index, seconds = 0, 0.0
    for frame in video:
        index, seconds = frame.index, frame.seconds
        playback.frame(frame.image, seconds)
        for button in taps.pop(index, []):
            playback.tap(button)
        print_moves(index, seconds)
    while playback.busy or moves:  # a slow machine is still at work when the video ends
        index, seconds = index + 1, seconds + 1 / video.fps
        playback.wait(seconds)
        print_moves(index, seconds)
    if notice := kiosk.camera_notice:
        complain(f"the video ends with this on the screen: {notice}")
    if taps:
        complain(f"the video ends before the press at frame {min(taps)}")
    if question := kiosk.table.asking:
        complain(f"the video ends with dice that are not scored: {question}")
