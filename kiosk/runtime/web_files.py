"""The pictures that the pages may fetch: the last throws, their films, and the code."""

import io
import secrets
from functools import lru_cache
from typing import NamedTuple

from kiosk.app import Kiosk
from kiosk.films import SLOW_MOTION, Film
from kiosk.web import menu
from kiosk.web.messages import Json, frame_name
from kiosk.web.sections import FileNames


class _ServedFilm(NamedTuple):
    """`listing` has its name, and when each frame is due in milliseconds of slow motion."""

    film: Film
    listing: Json
    frames: dict[str, bytes]


class WebFiles:
    """A name always stands for the same content."""

    def __init__(self) -> None:
        self._served: dict[str, _ServedFilm] = {}

    def gather(self, kiosk: Kiosk, url: str, code: str) -> tuple[FileNames, dict[str, bytes]]:
        """What each is called, and the content by that name. `url` is empty while phones cannot connect."""
        jpegs = {key: jpeg for key in _keys(kiosk) if (jpeg := kiosk.journal.pictures.jpeg(key))}
        pictures = {key: f"{abs(hash(jpeg)):x}.jpg" for key, jpeg in jpegs.items()}
        files = {pictures[key]: jpeg for key, jpeg in jpegs.items()}
        self._served = {key: self._serve(key, film) for key, film in ready_films(kiosk).items()}
        for served in self._served.values():
            files |= served.frames
        invite = None
        if url:
            invite, files[invite] = _invite(url, code)
        films = {key: served.listing for key, served in self._served.items()}
        moment = kiosk.table.outside.big_moment if kiosk.settings.tv_replays else None
        replay = None
        if moment and moment.key in films:
            replay = films[moment.key] | {"title": moment.title}
        return FileNames(pictures, films, invite, replay), files

    def _serve(self, key: str, film: Film) -> _ServedFilm:
        if (served := self._served.get(key)) and served.film is film:
            return served
        frames, name = film.action().frames, secrets.token_hex(8)
        due = [round(1000 * SLOW_MOTION * (frame.seconds - frames[0].seconds)) for frame in frames]
        named = {frame_name(name, at): frame.jpeg for at, frame in enumerate(frames)}
        return _ServedFilm(film, {"name": name, "due": due}, named)


def ready_films(kiosk: Kiosk) -> dict[str, Film]:
    """Those of the last throws, by the key of the throw's picture. It never waits for one."""
    films = kiosk.films
    return {key: film for key in _keys(kiosk) if films and (film := films.film(key)) and film.frames}


def _keys(kiosk: Kiosk) -> list[str]:
    return [throw.picture.key for throw in kiosk.table.outside.throws if throw.picture]


@lru_cache(maxsize=1)
def _invite(url: str, code: str) -> tuple[str, bytes]:
    """The name and content of the code as a picture, for one phone to show to another."""
    svg = io.BytesIO()
    menu.invitation(url, code).save(svg, kind="svg", light="#fff", omitsize=True)
    return f"{abs(hash(svg.getvalue())):x}.svg", svg.getvalue()
