"""Joins the kiosk to its web server, once each pass of the main loop. It never waits for the server."""

import io
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from math import inf

from kiosk.app import Kiosk
from kiosk.league import League
from kiosk.table.context import Extra
from kiosk.table.view import Tone
from kiosk.web import menu, seating, sections
from kiosk.web.address import Address
from kiosk.web.link import ServerLink
from kiosk.web.phones import Phones
from kiosk.web.seating import Seating

log = logging.getLogger(__name__)

REST_SECONDS = 60.0
REQUESTS_PER_PASS = 2  # the rest wait for the next, so that a flood cannot hold up a frame


class WebService:
    """Serves at `forced`, from the command line; or else where the settings say, while they say so."""

    def __init__(
        self, forced: Address | None = None, connect: Callable[[Address], ServerLink] = ServerLink
    ) -> None:
        self.link: ServerLink | None = None
        self.phones: Phones | None = None
        self._forced, self._connect = forced, connect
        self._address: Address | None = None
        self._begun = False
        self._resting_until = -inf
        self._finished: object = None  # the table's last finished sitting, when the phones were made
        self._seated: tuple[object, float] = (None, 0.0)  # the seats, and when they were last changed
        self._offered: object = None  # what the table's screen was last given
        self._league = League()
        self._decided: int | None = None  # how many decisions the operator had made when it was read
        self._published: tuple[object, ...] = ()

    def tick(self, kiosk: Kiosk) -> None:
        """Never raises: a fault here must not restart the game. The phones are shut out for a while."""
        if kiosk.now < self._resting_until:
            return
        try:
            self._serve(kiosk)
        except Exception as error:
            log.exception("the phones are shut out for a while")
            if self.link:
                self.link.stop()
            self.phones, self._begun, self._resting_until = None, False, kiosk.now + REST_SECONDS
            _withdraw(kiosk)
            kiosk.notices.tell(
                "web", f"Phones have stopped for a minute ({type(error).__name__}). Play goes on."
            )

    def close(self) -> None:
        if self.link:
            self.link.close()

    def _serve(self, kiosk: Kiosk) -> None:
        settings = kiosk.settings
        wanted = self._forced or (Address(settings.web_host, settings.web_port) if settings.phones else None)
        if wanted != self._address or not self._begun:
            self._switch(kiosk, wanted)
        if not (link := self.link):
            return
        phones = self._phones_now(kiosk)
        phones.tick(kiosk.now)
        answers = [phones.handle(request) for request in link.take(REQUESTS_PER_PASS)]
        self._offer_at_the_table(kiosk, phones, link)
        self._publish(kiosk, phones, link)
        for answer in answers:
            link.answer(answer)

    def _switch(self, kiosk: Kiosk, address: Address | None) -> None:
        if self.link:
            self.link.stop()
        self._begun, self._address, self._published = True, address, ()
        self.link = self._connect(address) if address else None
        if not address:  # the code ends, and no names are left behind
            self.phones = None
            _withdraw(kiosk)
            seating.discard(kiosk.journal.folder)

    def _phones_now(self, kiosk: Kiosk) -> Phones:
        """Those of the sitting in play or to come. The table is a new one after an error."""
        table, folder = kiosk.table, kiosk.journal.folder
        if self.phones is None or self.phones.table is not table:
            kept = self.phones.seating if self.phones else seating.load(folder)
            self._finished = table.outside.finished
        elif self._has_ended(kiosk, self.phones.seating):
            kept = self.phones.seating
        else:
            number = kiosk.journal.store.sitting_number
            if self.phones.seating.sitting is None and number is not None:
                self.phones.keep(replace(self.phones.seating, sitting=number))
            return self.phones
        if not kept or self._has_ended(kiosk, kept):
            kept, self._finished = (kept or Seating()).afresh(), table.outside.finished
            seating.save(folder, kept)
        self.phones = Phones(table, kept, partial(seating.save, folder), kiosk.now)
        return self.phones

    def _has_ended(self, kiosk: Kiosk, kept: Seating) -> bool:
        """Whether its sitting is over, or never began after seats were given for it."""
        journal, table = kiosk.journal, kiosk.table
        if kept.seats is not self._seated[0]:
            self._seated = kept.seats, kiosk.now
        if table.outside.finished is not self._finished:
            return True
        if kept.sitting is None and not kept.people:
            waited = kiosk.now - self._seated[1]
            return bool(kept.seats) and not table.sitting and waited >= 60 * kiosk.settings.rules.idle_minutes
        log_knows = not (journal.trouble or kiosk.holding_back)
        return log_knows and (not table.sitting or kept.sitting not in (None, journal.store.sitting_number))

    def _offer_at_the_table(self, kiosk: Kiosk, phones: Phones, link: ServerLink) -> None:
        url, cause, _ = link.status
        problem = cause and f"Phones cannot connect: {cause}."
        offered = phones, phones.seating.code, url, problem, kiosk.table.sitting is None, kiosk.table.resting
        if offered == self._offered:
            return
        self._offered, outside = offered, kiosk.table.outside
        opener = partial(menu.show, phones, url, problem)
        outside.add_to_menu(Extra("Phones", "scan to join" if url else "not connected", opener))
        outside.show_code(menu.drawn(menu.invitation(url, phones.seating.code)) if url else None)
        if problem and kiosk.table.sitting and not kiosk.table.resting:  # no game is played under it for long
            kiosk.notices.tell("web", f"{problem} Play goes on.")
        else:
            kiosk.notices.set("web", problem, Tone.WARNING)

    def _publish(self, kiosk: Kiosk, phones: Phones, link: ServerLink) -> None:
        table, settings, url = kiosk.table, kiosk.settings, link.status.url
        decided = kiosk.journal.store.decided
        if decided != self._decided or not table.sitting or table.sitting.state.over:
            # It is too slow to work out after every move.
            self._league, self._decided = kiosk.journal.history.league(), decided
        league = self._league
        shown = table.outside.view.play, table.sitting, table.organiser.knockout
        sources = phones, phones.revision, *shown, league, settings, url
        if sources == self._published:  # quick, as nearly always each is the very object that it was
            return
        self._published = sources
        keys = (throw.picture.key for throw in table.outside.throws if throw.picture)
        jpegs = {key: jpeg for key in keys if (jpeg := kiosk.journal.pictures.jpeg(key))}
        names = {key: f"{abs(hash(jpeg)):x}.jpg" for key, jpeg in jpegs.items()}
        files = {names[key]: jpeg for key, jpeg in jpegs.items()}
        invite = None
        if url:
            invite, files[invite] = _invite_file(url, phones.seating.code)
        pub = sections.pub_section(settings.pub_name, settings.notice, league)
        link.publish(sections.snapshot(phones, pub, names, invite), files)


def _withdraw(kiosk: Kiosk) -> None:
    """Takes all that belongs to the phones off the table's screen."""
    outside = kiosk.table.outside
    outside.ask(None)
    outside.add_to_menu()
    outside.show_code(None)
    kiosk.notices.set("web", None)


@lru_cache(maxsize=1)
def _invite_file(url: str, code: str) -> tuple[str, bytes]:
    """The name and content of the code as a picture, for one phone to show to another."""
    svg = io.BytesIO()
    menu.invitation(url, code).save(svg, kind="svg", light="#fff", omitsize=True)
    return f"{abs(hash(svg.getvalue())):x}.svg", svg.getvalue()
