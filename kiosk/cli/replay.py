"""`dice-kiosk replay`: the whole kiosk on a recording."""

import gc
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from hardware.cameras import CameraError, Frame, VideoFile
from kiosk.app import Kiosk
from kiosk.cli.common import PATH, BadInput, complain, config_option, data_option, json_option
from kiosk.cli.showing import check_screenshot, print_move, print_question, save_screenshot, screenshot_option
from kiosk.core.journal import Journal
from kiosk.films import Consequence, moves_between
from kiosk.operator import Profiles
from kiosk.operator.bundle import is_bundle, open_bundle
from kiosk.operator.services import AtOnce
from kiosk.rules import HouseRules, Refused, Sitting
from kiosk.rules.games import GAME_CHOICES, find_game
from kiosk.rules.names import clean_players
from kiosk.rules.report import standing
from kiosk.runtime import rejudge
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
@click.argument("video", type=PATH, metavar="VIDEO|BUNDLE")
@click.option("--game", metavar="G", help=f"{GAME_CHOICES}.")
@click.option("--players", metavar="A,B", help="2 to 20 names, clockwise. The first starts.")
@click.option("--presses", type=PATH, metavar="FILE", help="Taps, one to a line, such as: 212 stand.")
@click.option("--profile", type=PATH, metavar="P", help="A table profile from `calibrate`.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Set a house rule, or throws=any.")
@click.option(
    "--slow",
    type=float,
    metavar="N",
    help=f"Run as on cores N times slower, up to {SLOWEST}. A Pi 4 is about 12, and a Pi 5 about 4.",
)
@click.option("--questions", is_flag=True, help="Also print each question about dice, and each offer.")
@screenshot_option
@data_option
@config_option
@json_option
def replay(
    video: Path,
    game: str | None,
    players: str | None,
    presses: Path | None,
    profile: Path | None,
    rules: tuple[str, ...],
    slow: float | None,
    questions: bool,
    png: Path | None,
    data: Path | None,
    config: Path | None,
    as_json: bool,
) -> int:
    """Play VIDEO through the whole kiosk, on its own clock, and print each move.

    Nothing is stored without --data, and no settings are read without --config.
    A saved throw's BUNDLE has its own game and profile. The status is 1 if it is now judged otherwise.
    """
    if slow is not None and not 1 <= slow <= SLOWEST:
        raise BadInput(f"--slow must be from 1 to {SLOWEST}, not {slow:g}")
    try:
        if is_bundle(video):
            if game or players or presses or rules or data or config:
                raise BadInput(
                    "a saved throw has its own game, and takes only --profile, --slow, --questions "
                    "and --screenshot"
                )
            return _replay_bundle(video, profile, slow, png, as_json, questions)
        if game is None or players is None:
            VideoFile(video).close()  # a mistyped bundle's name is a missing file
            raise BadInput(f"Missing option '--{'game' if game is None else 'players'}'.")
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
                if data and not slow:  # live, filming has a core of its own
                    kiosk.keep_films(AtOnce(), AtOnce())
                if presses and not taps:  # not refused, since a film may have none
                    complain(f"{presses}: there are no presses in this file")
                _play(
                    SlowPlayback(kiosk, slow) if slow else Playback(kiosk),
                    frames,
                    frames.fps,
                    taps,
                    as_json,
                    questions,
                )
                if png:
                    save_screenshot(kiosk, png)
    except (Refused, SettingsError, TextError, CameraError, VisionError, StoreError) as error:
        raise BadInput(str(error)) from error
    return 0


def _replay_bundle(
    path: Path, profile: Path | None, slow: float | None, png: Path | None, as_json: bool, questions: bool
) -> int:
    check_screenshot(png)
    bundle, profiles = open_bundle(path), Profiles()
    if not (throw := bundle.throw):
        raise BadInput(f"{path}: this throw was saved with no film. `read` reads its picture")
    profiles.current = Profile.load(profile) if profile else throw.profile
    with closing(Kiosk(profiles=profiles)) as kiosk:
        rejudge.set_up(kiosk, throw.position)
        before, frames = kiosk.table.sitting, rejudge.frames_of(throw, bundle.image, kiosk)
        _play(
            SlowPlayback(kiosk, slow) if slow else Playback(kiosk),
            frames,
            rejudge.FPS,
            {},
            as_json,
            questions,
        )
        outcome = Consequence.of(moves_between(before, kiosk.table.sitting), kiosk.table.asking is not None)
        if png:
            save_screenshot(kiosk, png)
    if outcome != throw.outcome:
        complain(f"at the table this throw gave {throw.outcome}, but here it gives {outcome}")
    return int(outcome != throw.outcome)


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


def _play(
    playback: Playback,
    frames: Iterable[Frame],
    fps: float,
    taps: dict[int, list[Button]],
    as_json: bool,
    questions: bool,
) -> None:
    kiosk = playback.kiosk
    moves: list[Sitting] = []
    kiosk.journal.on_move = moves.append

    asked: object = None

    def print_moves(index: int, seconds: float) -> None:
        nonlocal asked
        while moves and playback.shown_at <= seconds:
            move = moves.pop(0)
            print_move(move, index, as_json=as_json)
            if not as_json:
                click.echo(f"  Frame {index}. {standing(move.state)}")
        if questions and not moves and asked != (asked := (kiosk.table.asking, kiosk.table.offers)):
            print_question(kiosk.table, index, as_json=as_json)
        if kiosk.journal.trouble:
            raise StoreError(kiosk.journal.trouble)

    gc.freeze()  # as in live play
    index, seconds = 0, 0.0
    for frame in frames:
        index, seconds = frame.index, frame.seconds
        playback.frame(frame.image, seconds)
        for button in taps.pop(index, []):
            playback.tap(button)
        print_moves(index, seconds)
    while playback.busy or moves:  # a slow machine is still at work when the video ends
        index, seconds = index + 1, seconds + 1 / fps
        playback.wait(seconds)
        print_moves(index, seconds)
    if notice := kiosk.camera_notice:
        complain(f"the video ends with this on the screen: {notice}")
    if taps:
        complain(f"the video ends before the press at frame {min(taps)}")
    if question := kiosk.table.asking:
        complain(f"the video ends with dice that are not scored: {question}")
