"""The code, the switch, and what outlasts a restart."""

import io
import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pygame
import pytest
import segno

from kiosk.cli.main import main
from kiosk.runtime.web_service import REQUESTS_PER_PASS
from kiosk.screens.display import Display
from kiosk.table.buttons.inputs import Touch
from kiosk.web import seating
from kiosk.web.address import LOOPBACK, NO_NETWORK, Address
from kiosk.web.messages import Forwarded, ServerStatus
from tests.table.harness import STAND
from tests.web.room import GOOD_ROLL, URL


def test_nothing_is_served_until_the_operator_turns_it_on_and_off_ends_the_code(open_room):
    room = open_room(web=None)
    assert (room.web.link, (room.folder / seating.FILE).exists()) == (None, False)
    room.kiosk.open_operator()
    for label in ("Phones and television", "Phones and television", "Back", "Back to the table"):
        room.wait(1)
        room.kiosk.handle(Touch(room.items.index(label), room.now), room.now)
    room.step()
    link, (phone,) = room.web.link, room.seated("Ann")
    assert link.address == Address(LOOPBACK, 8080)
    room.settings.change("phones", "off")
    room.step()
    assert (link.stopped, room.web.link, (room.folder / seating.FILE).exists()) == (True, None, False)
    room.menu()
    assert "Phones" not in room.items
    room.settings.change("phones", "on")
    room.step()
    assert phone.you is None


def test_the_code_on_the_screen_can_be_scanned(room):
    room.web.phones.keep(replace(room.web.phones.seating, code="7MQ4XK2WPD"))
    room.menu("Phones")
    display = Display("headless", (800, 480))
    display.open()
    display.show(room.view, room.now)
    picture = pygame.surfarray.array3d(display.surface).swapaxes(0, 1).copy()
    address = f"{URL}/#{room.code}"
    modules = np.array(segno.make(address, error="m").matrix)
    found, corners = cv2.QRCodeDetector().detect(picture)
    assert found
    middles = (np.arange(len(modules)) + 0.5) / len(modules)
    x, y = (np.interp(middles, (0, 1), ends).round().astype(int) for ends in corners[0, ::2].T)
    assert np.array_equal(picture[..., 0][np.ix_(y, x)] == 0, modules)
    if not cv2.__version__.startswith("4.6."):  # Debian's OpenCV finds a code, but has no decoder
        assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == address


def test_who_pays_whom_stays_up_after_the_sitting_but_not_into_the_next_night(room):
    room.play(f"roll {GOOD_ROLL}", "stand", "skip", "skip")
    room.settle_up()
    first = room.snapshot.public["slides"][0]
    assert (first["title"], sorted(first["rows"])) == (
        "Settling up",
        [["Bo pays Ann", "5"], ["Cy pays Ann", "5"]],
    )
    room.wait(3600)
    assert "pays" not in repr(room.snapshot.public["slides"])


def test_an_undone_win_leaves_the_league(room):
    def wins():
        return [row[2] for listing in room.snapshot.public["pub"]["listings"] for row in listing["rows"]]

    room.play(f"roll {GOOD_ROLL}", "stand", "skip", "skip")
    assert "1" in wins()
    room.play("undo")
    assert "1" not in wins()


def test_an_erased_player_leaves_the_television_even_in_mid_deal(open_room):
    room = open_room(players="Di Bo")
    room.play("skip")
    room.settle_up()
    room.kiosk.start("ship", ["Ann", "Bo"])
    room.step()
    assert ". Di'" in repr(room.snapshot.public)
    room.kiosk.journal.store.erase_player("Di")
    room.step()
    assert ". Di'" not in repr(room.snapshot.public)


def test_a_new_code_shuts_out_all_but_the_seated(room):
    (ann,), watcher, code = room.seated("Ann"), room.phone(), room.code
    room.menu("Phones", "New code")
    assert room.code != code
    assert room.code in room.says.replace("-", "")
    assert (ann.you["seat"], watcher.you) == ("Ann", None)


@pytest.mark.parametrize("restart", ["power cut", "error"])
def test_a_restart_loses_no_seat_and_no_chip_and_revives_no_request(room, restart):
    ann, cy, di = room.seated("Ann", "Cy", "Di")
    cy.take(ann.offer())
    untaken, unsent, state = ann.offer(stake=9), ann.offer_request(stake=8), room.state
    room.power_cut() if restart == "power cut" else room.kiosk.resume()
    room.step()
    assert [phone.you["seat"] for phone in (ann, cy, di)] == ["Ann", "Cy", "Di"]
    assert (cy.take(untaken).status, ann.send(unsent).status, room.state) == (409, 409, state)
    assert cy.take(ann.offer()).status == 200


def test_seats_wait_for_a_game_that_is_held_back(room):
    (ann,) = room.seated("Ann")
    room.kiosk.resume(hold_back=True)
    room.wait(30)
    room.kiosk.bring_back()
    room.step()
    assert ann.you["seat"] == "Ann"


@pytest.mark.parametrize("version", [1, 3])
def test_a_stored_seats_file_opens(room, version):
    room.throw(GOOD_ROLL)
    shutil.copy(Path(__file__).parent / "samples" / f"phones-{version}.json", room.folder / seating.FILE)
    room.power_cut()
    phone = room.phone()
    phone.shown_pass = "0123456789abcdef0123456789abcdef.7MQ4XK2WPD"
    assert (room.code, phone.you["seat"]) == ("7MQ4XK2WPD", "Ann")


@pytest.mark.parametrize(
    "spoilt",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        {"version": 4},
        {"entrants": {"a": "b"}},
        {"seats": {"a": 1}},
        {"code": ""},
        {"night": "1"},
    ],
    ids=str,
)
def test_a_spoilt_seats_file_gives_a_new_code_and_play_goes_on(room, spoilt):
    (ann,), path = room.seated("Ann"), room.folder / seating.FILE
    path.write_bytes(
        spoilt if isinstance(spoilt, bytes) else json.dumps(json.loads(path.read_text()) | spoilt).encode()
    )
    room.power_cut()
    assert ann.you is None
    room.seated("Ann")


def test_the_secrets_are_in_no_public_section_log_export_or_backup(room, tmp_path, capsys, caplog):
    ann, cy = room.seated("Ann", "Cy")
    cy.take(ann.offer())
    room.throw(GOOD_ROLL)
    secret, code = ann.shown_pass.split(".")
    assert main(["export", "--data", str(room.folder)]) == 0
    assert main(["backup", "--data", str(room.folder), "--out", str(tmp_path / "backup.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        places = [backup.read(name) for name in backup.namelist()]
    places += [
        path.read_bytes() for path in room.folder.iterdir() if path.is_file() and path.name != seating.FILE
    ]
    places += [repr((room.snapshot.state, room.snapshot.public, capsys.readouterr(), caplog.text)).encode()]
    assert not [place for place in places if code.encode() in place or secret.encode() in place]
    assert secret not in (room.folder / seating.FILE).read_text() + repr(room.snapshot)
    assert (room.folder / seating.FILE).stat().st_mode & 0o077 == 0


def test_with_no_network_the_screen_says_so_and_play_goes_on(room):
    room.web.link.status = ServerStatus(problem=NO_NETWORK)
    room.throw(GOOD_ROLL)
    room.tap(STAND)
    assert "Phones cannot connect: this table is not on a network. Play goes on." in room.banners
    assert room.state.scores["Ann"] == 50
    room.wait(20)
    assert "Phones" not in room.banners
    room.menu("Phones")
    assert ("not on a network" in room.says, room.body.code) == (True, None)
    room.wait(31 * 60)
    assert "not on a network" in room.banners
    room.web.link.status = ServerStatus(URL)
    room.step()
    assert "Phones" not in room.banners


def test_a_fault_in_the_phones_code_stops_only_the_phones_and_loses_no_seat(room, caplog):
    (ann,), broken = room.seated("Ann"), room.web.link
    broken.publish = lambda snapshot, files: 1 / 0
    room.throw(GOOD_ROLL)
    room.tap(STAND)
    assert (broken.stopped, room.state.scores["Ann"]) == (True, 50)
    assert "Phones have stopped for a minute (ZeroDivisionError)" in room.banners
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    room.wait(61)
    assert (room.web.link is broken, ann.you["seat"]) == (False, "Ann")


def test_a_quiet_table_publishes_nothing_and_a_flood_is_taken_a_few_at_a_time(room):
    link = room.web.link
    before = link.published
    room.wait(20)
    assert link.published == before
    link.waiting = [Forwarded(serial, "", LOOPBACK, {}) for serial in range(30)]
    room.step()
    assert len(link.answers) == REQUESTS_PER_PASS


def test_the_state_has_the_keys_of_the_referee_with_or_without_a_game(open_room, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"roll {GOOD_ROLL}\nstand\n".encode())))
    assert main(["referee", "airships", "--players", "Ann,Bo,Cy", "--json"]) == 0
    refereed = json.loads(capsys.readouterr().out.splitlines()[-1])
    room = open_room()
    room.play(f"roll {GOOD_ROLL}", "stand")
    assert room.snapshot.state == refereed
    assert open_room(game=None).snapshot.state.keys() == refereed.keys()


def test_hidden_odds_and_points_only_play_hold_on_phones(open_room):
    hidden = open_room(hints="off").snapshot
    assert hidden.public["game"]["odds"] == []
    assert {fair["chance"] for fair in hidden.private["betting"]["suggested"]} == {None}
    points = open_room(stakes="off").snapshot.public
    assert (points["tabs"], points["game"]["pot"]) == (None, [])
