"""The league as players and the landlord meet it, through the whole kiosk and its log."""

from datetime import date, datetime

import pytest

from kiosk.store import Store
from kiosk.table.buttons.inputs import Key, KeyPress
from kiosk.table.view import Entry, PaymentView
from tests.app.kiosk_pub import KioskPub
from tests.store.shell import contents, exported
from tests.table.harness import KEEP, STAND


@pytest.fixture
def pub(tmp_path):
    pub = KioskPub(tmp_path)
    yield pub
    pub.kiosk.close()


def start(pub, game="ship", players="Ann Bo"):
    pub.kiosk.start(game, players.split())
    pub.show()


def first_wins(pub):
    pub.throw("6 5 4 6 6")
    pub.tap(STAND)
    pub.throw("6 5 4 1 1")


def settle(pub):
    pub.menu("Settle up")
    pub.tap(STAND)
    pub.wait(4)
    pub.tap(STAND)
    assert pub.table.sitting is None


def rows(page):
    return [(row.label, *row.cells, row.value) for row in page.rows if not row.heading]


def idle_show(pub):
    slides = {}
    for _ in range(pub.body.step[1]):
        slides.setdefault(pub.body.slide.title, []).append(pub.body.slide)
        pub.wait(10)
    return slides


def operate(pub, *labels):
    pub.kiosk.open_operator()
    pub.wait(1)
    pub.choose(*labels)


def leave_operator(pub):
    pub.kiosk.toggle_operator()
    pub.wait(1)


def fix_first_die(pub):
    pub.menu("Fix a die")
    pub.tap(STAND, STAND)


def test_the_standings_are_in_the_table_menu_and_the_idle_show(pub):
    pub.menu("Standings")
    assert "Nobody has played yet" in pub.says
    pub.tap(STAND)
    start(pub)
    first_wins(pub)
    assert "New house record! Biggest pot: Ann, 10" in pub.banners
    tonight = [("1. Ann", "1", "1", "+5"), ("2. Bo", "1", "0", "−5")]
    pub.menu("Standings", "Tonight")
    assert rows(pub.body) == tonight
    pub.tap(STAND)
    pub.choose("A player's figures", "Ann")
    assert rows(pub.body)[:4] == [("Nights", "1"), ("Deals", "1"), ("Wins", "1 (100%)"), ("Chips", "+5")]
    pub.wait(130)
    settle(pub)
    show = idle_show(pub)
    assert rows(show["Tonight"][0]) == tonight
    assert rows(show["House records"][0]) == [("Biggest pot", "Ann, 10"), ("Most wins", "Ann, 1")]
    pub.wait(6 * 3600)
    pub.wait(20)
    assert "Tonight" not in idle_show(pub)


def test_a_disputed_throw_survives_a_restart_with_its_picture_and_its_fix(pub, tmp_path):
    start(pub)
    pub.throw("6 5 4 1 2")
    shade = pub.shade
    fix_first_die(pub)
    pub.switch_on()
    pub.menu("See the last throws")
    assert "Fixed Ann's" in pub.says
    fixed = pub.body
    pub.tap(KEEP)
    assert [die.face for die in pub.body.dice] == list("65412") != [die.face for die in fixed.dice]
    assert (
        pub.kiosk.picture(fixed.picture.key).mean() == pub.kiosk.picture(pub.body.picture.key).mean() == shade
    )
    assert len(pub.body.picture.marks) == 5
    assert exported(tmp_path)[0][-1].endswith("  # fixed")
    operate(pub, "Last throws")
    assert [label[:11] for label in pub.items] == ["Fixed Ann's", "Back"]


def test_one_fix_and_one_undo_are_one_each_in_the_audit(pub):
    start(pub)
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    fix_first_die(pub)
    pub.menu("Undo")
    pub.wait(4)
    operate(pub, "Audits")
    counts = {label: value.split()[0] for label, value in rows(pub.body)}
    assert (counts["Throws"], counts["Fixed"], counts["Undone"]) == ("1", "1", "1")


def test_a_typed_roll_sets_no_record_and_is_marked_for_the_landlord(pub):
    start(pub)
    pub.menu("Type in a roll", *"65466")
    pub.tap(STAND, STAND)
    pub.throw("6 5 4 1 1")
    assert (pub.state.winner, "record" in pub.banners) == ("Ann", False)
    operate(pub, "Last throws", "Typed in for Ann: 6 5 4 6 6")
    assert pub.body.title == "Entered by hand"


def test_the_landlord_runs_a_season_and_strikes_out_a_record(pub):
    operate(pub, "League", "Start season 1", "Yes, start it")
    leave_operator(pub)
    start(pub)
    first_wins(pub)
    operate(pub, "League", "End season 1", "Yes, end it")
    assert "Ann comes first, with 1 win" in pub.banners
    pub.choose("Games by night")
    assert [row[1:] for row in rows(pub.body)] == [("2", "1")]
    pub.tap(STAND)
    pub.choose("Biggest pots", "Ann, 10", "Yes, strike it")
    assert pub.items == ["Back"]
    leave_operator(pub)
    pub.menu("Standings")
    assert pub.items[:4] == ["Tonight", "Season 1, final", "All time", "A player's figures"]


def test_the_landlord_renames_merges_and_erases(pub, tmp_path):
    start(pub, players="Dav Priyanka Davey")
    pub.throw("6 5 4 6 6")
    operate(pub, "Players", "Dav", "Rename")
    assert "Dav is in the game that is on" in pub.banners
    leave_operator(pub)
    settle(pub)
    operate(pub, "Players", "Dav", "Rename")
    pub.type("Dave")
    pub.kiosk.handle(KeyPress(Key.ENTER, pub.now), pub.now)
    pub.wait(1)
    pub.choose("Davey", "Merge into", "Dave", "Yes, merge them")
    assert pub.items == ["Dave", "Priyanka", "Back"]
    pub.choose("Priyanka", "Erase", "Yes, erase")
    assert pub.items == ["Dave", "Back"]
    leave_operator(pub)
    assert "Priyanka" not in repr((pub.view, pub.table.outside.view))
    assert (tmp_path / "log.backup.db").exists()
    assert not any(b"Priyanka" in content for content in contents(tmp_path).values())


def test_the_pubs_name_and_notice_are_on_the_idle_show_and_outlast_a_restart(pub):
    operate(pub, "Name and notice", "Change the name")
    for key in ("N", "O", "Space", "9", "Done"):
        at = pub.items.index(key)
        pub.tap(KEEP if at < pub.body.halves[1] else STAND)
        while isinstance(pub.body, Entry) and pub.body.halves[::2] != (0, len(pub.items)):
            pub.tap(KEEP if at < pub.body.halves[1] else STAND)
    pub.choose("Change the notice")
    pub.type("Quiz at 8, and dice night is every Friday")
    pub.kiosk.handle(KeyPress(Key.ENTER, pub.now), pub.now)
    pub.switch_on()
    welcome, notice = idle_show(pub)["No 9"]
    assert (welcome.text[0], notice.text) == (
        "Play dice here.",
        ("Quiz at 8, and dice night is every Friday",),
    )
    operate(pub, "Name and notice", "Clear the name")
    leave_operator(pub)
    assert {"Play dice here", "Notice"} <= idle_show(pub).keys()


def test_unpaid_tabs_can_be_seen_across_restarts_until_they_are_paid(pub):
    start(pub)
    first_wins(pub)
    pub.wait(31 * 60)
    pub.tap(STAND)
    pub.choose("2 players", "Airships")
    settle(pub)
    pub.switch_on()
    assert [(label, chips) for label, _, chips in rows(idle_show(pub)["Unpaid tabs"][0])] == [
        ("Bo pays Ann", "5")
    ]
    pub.menu("Unpaid tabs", "Ann, Bo")
    assert pub.body.payments == (PaymentView("Bo", "Ann", 5),)
    pub.tap(STAND)
    pub.wait(4)
    pub.switch_on()
    assert "Unpaid tabs" not in idle_show(pub)
    pub.menu("Standings", "All time")
    assert rows(pub.body)[0] == ("1. Ann", "1", "1", "+5")


def test_each_game_has_its_standings_in_the_table_menu(pub):
    start(pub)
    first_wins(pub)
    start(pub, "threes", "Cy Di")
    pub.menu("Players", "Leave", "Cy")
    pub.wait(4)
    pub.tap(KEEP)
    pub.menu("Standings", "All time: Threes")
    assert [row[:3] for row in rows(pub.body)] == [("1. Di", "1", "1"), ("2. Cy", "1", "0")]


@pytest.mark.parametrize(
    ("in_mid_deal", "answer", "nights"),
    [(False, KEEP, [2]), (True, STAND, [1, 1])],
    ids=["not split", "not joined"],
)
def test_a_table_that_cannot_tell_the_time_asks_once_if_it_is_a_new_night(pub, in_mid_deal, answer, nights):
    start(pub)
    first_wins(pub)
    pub.tap(*[KEEP] * in_mid_deal)
    pub.switch_on()
    pub.tap(*[KEEP] * (not in_mid_deal))
    pub.wait(3)
    assert "Is this a new night?" in pub.says
    pub.tap(answer)
    pub.throw("6 5 4 6 6")
    pub.tap(STAND)
    pub.wait(3)
    assert "new night" not in pub.says
    pub.throw("6 5 4 1 1")
    assert [night.games for night in pub.kiosk.journal.store.league.nights()] == nights


def test_the_landlord_sets_the_date_with_two_buttons(pub):
    calendar = pub.kiosk.journal.store.calendar
    calendar.set(int(datetime(2027, 1, 31, 20, 2).timestamp()))
    operate(pub, "Date and time", "Month", "Year", "Hour", "Minute")
    assert "Mon 28 Feb 2028, 21:05" in pub.says
    pub.choose("That is right")
    leave_operator(pub)
    pub.switch_on()
    start(pub)
    first_wins(pub)
    assert pub.kiosk.journal.history.league().night == date(2028, 2, 28)


def test_a_power_cut_in_an_erasure_leaves_the_name_in_no_bundle(pub, tmp_path, monkeypatch):
    start(pub, players="Priyanka Bo")
    first_wins(pub)
    settle(pub)
    operate(pub, "Last throws")
    pub.choose(next(item for item in pub.items if "Priyanka" in item), "Save for a bug report")
    pub.wait(1)
    assert len(list(tmp_path.glob("bundles/*"))) == 1
    leave_operator(pub)
    erase = Store.erase_player

    def erase_and_stop(store, name):
        erase(store, name)
        raise SystemExit

    monkeypatch.setattr(Store, "erase_player", erase_and_stop)
    with pytest.raises(SystemExit):
        operate(pub, "Players", "Priyanka", "Erase", "Yes, erase")
    assert list(tmp_path.glob("bundles/*")) == []
