"""A whole kiosk with its log, on a fake clock, and phones that talk to it with no socket between."""

import json
from itertools import count

from kiosk.app import Kiosk
from kiosk.core.journal import Journal
from kiosk.rules import parse_move
from kiosk.runtime.web_service import WebService
from kiosk.settings import SettingsFile
from kiosk.store.dates import DateSource
from kiosk.web import passes
from kiosk.web.address import LOOPBACK, Address
from kiosk.web.messages import Forwarded, ServerStatus, WebSnapshot, encoded
from tests.table.harness import STAND, Pub
from vision.reading import Reading

ANY_PORT = Address(LOOPBACK, 0)
URL = "http://127.0.0.1:8080"
GOOD_ROLL = "X X X 2 b3"  # 50 points


class FakeLink:
    """Stands in for the server. All that passes through it is made JSON, as on the real one."""

    def __init__(self, address):
        self.address, self.status, self.stopped = address, ServerStatus(URL, "", 8080), False
        self.waiting, self.answers, self.published = [], [], 0

    def publish(self, snapshot, files):
        self.snapshot, self.files = WebSnapshot(*json.loads(encoded(snapshot))), files
        self.published += 1

    def take(self, most):
        taken, self.waiting = self.waiting[:most], self.waiting[most:]
        return taken

    def answer(self, answer):
        self.answers.append(answer)

    def stop(self):
        self.stopped = True

    close = stop


class Room(Pub):
    """The table harness's verbs, on a kiosk that serves phones."""

    date_source = DateSource.SYSTEM

    def __init__(self, folder, game="airships", players="Ann Bo Cy", web=ANY_PORT, link=FakeLink, **settings):
        self.folder, self.now, self.dice = folder, 100.0, []
        self._tracks, self._pictures, self._addresses = count(1), count(1), count(1)
        self.settings, self._web = SettingsFile(), (web, link)
        for name, value in {"web_host": LOOPBACK, **settings}.items():
            self.settings.change(name, value)
        self._switch_on()
        if game:
            self.kiosk.start(game, players.split())
        self.show()

    def _switch_on(self):
        self.kiosk = Kiosk(
            self.settings, Journal(self.folder, date_source=lambda: self.date_source), now=self.now
        )
        self.kiosk.resume()
        self.web = WebService(*self._web)
        self.step()

    def close(self):
        self.web.close()
        self.kiosk.close()

    def power_cut(self):
        self.close()
        self._switch_on()
        self.lose_track()
        self.show()

    def step(self):
        self.kiosk.tick(self.now)
        self.web.tick(self.kiosk)

    def wait(self, seconds):
        end = self.now + seconds
        self.step()
        while self.now < end:
            self.now = min(end, self.now + max(0.1, seconds / 20))
            self.step()

    def play(self, *moves):
        """Makes moves as if from the table's menus."""
        for move in moves:
            assert self.ledger.play(parse_move(move) if isinstance(move, str) else move), self.banners
        self.table.see(Reading(tuple(self.dice)), self.now)
        self.step()

    def settle_up(self):
        self.menu("Settle up")
        self.tap(STAND)
        self.wait(4)
        self.tap(STAND)
        assert self.table.sitting is None

    @property
    def table(self):
        return self.kiosk.table

    @property
    def ledger(self):
        return self.table._ledger

    @property
    def view(self):
        return self.kiosk.view()

    @property
    def moves(self):
        store = self.kiosk.journal.store
        return [move.text for move in store.moves(next(store.sittings()))]

    @property
    def snapshot(self):
        return self.web.link.snapshot

    @property
    def code(self):
        return self.web.phones.seating.code

    def phone(self, address=None):
        """One that has just scanned the code."""
        return Phone(self, address or f"127.0.1.{next(self._addresses)}")

    def seated(self, *names):
        """A phone for each, given its seat by a press."""
        phones = [self.phone() for _ in names]
        for phone, name in zip(phones, names, strict=True):
            ask = phone.claim if name in self.snapshot.private["claimable"] else phone.sit
            assert ask(name).status == 200
            self.answer(STAND)
            assert phone.you["seat"] == name
        return phones

    def answer(self, button):
        self.wait(3)
        self.tap(button)


class Phone:
    def __init__(self, room, address):
        self.room, self.address = room, address
        self.shown_pass = passes.issue(room.code, room.code, "")

    @property
    def you(self):
        """None once its pass is no good."""
        snapshot = self.room.snapshot
        phone = passes.phone_of(self.shown_pass, snapshot.code, snapshot.seated)
        return phone and snapshot.phones.get(phone, snapshot.newcomer)

    @property
    def offers(self):
        """Those that it may answer."""
        return [
            offer
            for offer in self.room.snapshot.private["betting"]["offers"]
            if self.you["seat"] in offer["for"]
        ]

    def send(self, body):
        link = self.room.web.link
        link.waiting.append(Forwarded(0, self.shown_pass, self.address, body))
        self.room.step()
        return link.answers.pop()

    def sit(self, name):
        return self.send({"do": "sit", "ticket": self.you["ticket"], "name": name})

    def claim(self, name):
        return self.send({"do": "claim", "ticket": self.you["ticket"], "name": name})

    def sit_out(self):
        return self.send({"do": "out", "ticket": self.you["ticket"]})

    def release(self):
        return self.send({"do": "release", "ticket": self.you["ticket"]})

    def offer_request(self, on="Bo", **terms):
        trips = {trip["player"]: trip["id"] for trip in self.room.snapshot.private["betting"]["trips"]}
        usual = {"side": "back", "amount": 50, "stake": 4, "lay": 3, "to": None}
        return {"do": "offer", "ticket": self.you["ticket"], "trip": trips[on], **usual, **terms}

    def offer(self, on="Bo", **terms):
        """Makes an offer, and gives its id."""
        answer = self.send(self.offer_request(on, **terms))
        assert answer.status == 200, answer
        return self.room.snapshot.private["betting"]["offers"][-1]["id"]

    def take(self, offer):
        return self.send({"do": "take", "offer": offer})
