"""Joins the kiosk to its web server, once each pass of the main loop. It never waits for the server."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

from kiosk.app import Kiosk
from kiosk.league import League
from kiosk.runtime.web_files import WebFiles, ready_films
from kiosk.store import StoreError
from kiosk.table.context import Extra
from kiosk.table.view import Tone
from kiosk.web import menu, seating, sections, slides
from kiosk.web.address import Address
from kiosk.web.link import ServerLink
from kiosk.web.phones import Phones
from kiosk.web.seating import Seating

log = logging.getLogger(__name__)

REST_SECONDS = 60.0
NIGHT_LOOK_SECONDS = 10.0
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
        self._night_looked_at = -inf
        self._offered: object = None  # what the table's screen was last given
        self._files, self._league = WebFiles(), League()
        self._counted: object = None  # all that the league depends on, when it was read in a deal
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
        self._follow_night(kiosk, phones)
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
        kiosk.services.free_name = partial(self._free_name, kiosk)
        if not address:  # the code ends, and no names are left behind
            self.phones = None
            _withdraw(kiosk)
            seating.discard(kiosk.journal.folder)

    def _free_name(self, kiosk: Kiosk, name: str) -> None:
        if self.phones is None:
            seating.discard(kiosk.journal.folder)
        elif phone := self.phones.seating.phone_at(name):
            self.phones.take_back(phone)

    def _phones_now(self, kiosk: Kiosk) -> Phones:
        """The table is a new one after an error."""
        if self.phones is None or self.phones.table is not kiosk.table:
            save = partial(seating.save, kiosk.journal.folder)
            kept = self.phones.seating if self.phones else seating.load(kiosk.journal.folder)
            if kept is None:
                save(kept := Seating())
            self.phones = Phones(
                kiosk.table, kept, save, lambda: kiosk.journal.store.sitting_number, kiosk.now
            )
            self._night_looked_at = -inf
        return self.phones

    def _follow_night(self, kiosk: Kiosk, phones: Phones) -> None:
        """Nothing ends while the log cannot tell which night this is."""
        journal = kiosk.journal
        if kiosk.now - self._night_looked_at >= NIGHT_LOOK_SECONDS and not journal.trouble:
            self._night_looked_at = kiosk.now
            with suppress(StoreError):
                if not journal.store.night_is_in_doubt:
                    phones.follow_night(0 if journal.store.night_has_ended else journal.store.night_number)

    def _offer_at_the_table(self, kiosk: Kiosk, phones: Phones, link: ServerLink) -> None:
        url, cause, _ = link.status
        problem = cause and f"Phones cannot connect: {cause}."
        offered = phones, phones.seating.code, url, problem, kiosk.table.sitting is None, kiosk.table.resting
        if offered == self._offered:
            return
        self._offered, outside = offered, kiosk.table.outside
        opener = partial(menu.show, phones, url, problem)
        outside.add_to_menu(Extra("Phones", "scan to join" if url else "not connected", opener))
        outside.show_code(menu.drawn(url, phones.seating.code) if url else None)
        if problem and kiosk.table.sitting and not kiosk.table.resting:  # no game is played under it for long
            kiosk.notices.tell("web", f"{problem} Play goes on.")
        else:
            kiosk.notices.set("web", problem, Tone.WARNING)

    def _publish(self, kiosk: Kiosk, phones: Phones, link: ServerLink) -> None:
        table, settings, url = kiosk.table, kiosk.settings, link.status.url
        view, league = table.outside.view, self._league_now(kiosk)
        shown = view, table.sitting, table.organiser.knockout, league, ready_films(kiosk)
        sources = phones, phones.revision, *shown, settings, url
        if sources == self._published:  # quick, as nearly always each is the very object that it was
            return
        self._published = sources
        names, files = self._files.gather(kiosk, url, phones.seating.code)
        pub = slides.pub_section(settings.pub_name, settings.notice, league)
        link.publish(sections.snapshot(phones, view, pub, names), files)

    def _league_now(self, kiosk: Kiosk) -> League:
        """It is too slow to read after every roll, so in a deal it is read when it may have changed."""
        state = kiosk.table.sitting.state if kiosk.table.sitting else None
        counted = (
            state and not state.over and (kiosk.journal.store.decided, state.deal, state.seats, state.tabs)
        )
        if not counted or counted != self._counted:
            self._league = kiosk.journal.history.league()
        self._counted = counted
        return self._league


def _withdraw(kiosk: Kiosk) -> None:
    """Takes all that belongs to the phones off the table's screen."""
    outside = kiosk.table.outside
    outside.ask(None)
    outside.add_to_menu()
    outside.show_code(None)
    kiosk.notices.set("web", None)
