from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.service import PowerError
from kiosk.operator import Operator, Profiles, Services, Vitals
from kiosk.rules import Sitting
from kiosk.rules.house import RULES
from kiosk.settings import SettingsFile
from kiosk.store import Store, StoredNote
from kiosk.table.buttons.gestures import Gestures
from kiosk.table.buttons.inputs import Button, Key, KeyPress, Tap, Touch, Typed
from kiosk.table.view import Cue, Entry
from tests.operator.landlord import FakeFeed, Landlord, services_in
from tests.operator.tour import A_PI, pictures
from tests.screens.looking import drawn, faults


@pytest.fixture
def services(tmp_path):
    return services_in(tmp_path, health=lambda _: A_PI)


@pytest.fixture
def landlord(services):
    return Landlord(services)


@pytest.fixture
def locked(services):
    services.settings.change("pin", "2580")
    return Landlord(services)


def send(landlord, kind, *what):
    landlord.wait(0.5)
    landlord.operator.handle(kind(*what, landlord.now), landlord.now)


def win_a_deal(store):
    sitting = Sitting.start("ship", ["Ann", "Bo"])
    store.begin(sitting)
    for move in ("roll 6 5 4 6 6", "stand", "roll 1 1 1 1 1"):
        store.append(sitting := sitting.play(move))


def test_the_pin_opens_the_menu_by_two_buttons(locked):
    locked.choose(*"258")
    assert locked.page.text == "•••"
    locked.choose("Erase", *"80")
    assert locked.page.title == "Operator"


def test_the_key_switch_needs_no_pin(locked):
    assert Landlord(locked.services, ask_pin=False).page.title == "Operator"


def test_guessing_the_pin_means_waiting_even_after_backing_out(locked):
    for _ in range(3):
        send(locked, Typed, "1111")
    locked.choose("Cancel")
    assert locked.operator.closed
    locked.operator = Operator(locked.services, Gestures(), locked.now)
    send(locked, Typed, "2580")
    assert "Too many wrong tries" in locked.page.problem
    locked.wait(28)
    send(locked, Typed, "2580")
    assert locked.page.title == "Operator"


def test_the_keypad_outlasts_the_wait_that_it_asks_for(locked):
    for _ in range(3):
        send(locked, Typed, "1111")
    locked.wait(35)
    send(locked, Typed, "2580")
    assert not locked.operator.closed
    assert locked.page.title == "Operator"


def test_a_new_pin_counts_only_once_it_is_confirmed(landlord, services):
    landlord.choose("Change PIN", *"1111", *"1112")
    assert "did not match" in landlord.page.problem
    landlord.choose(*"0420")
    assert services.settings.settings.pin == ""
    landlord.choose(*"0420")
    assert SettingsFile(services.settings.path).settings.pin == "0420"


def test_every_house_rule_can_be_changed_and_is_saved(landlord, services):
    before = services.settings.settings
    landlord.choose(
        "House rules", *(rule.label for rule in RULES.values()), "Show the odds", "Throws that count"
    )
    saved = SettingsFile(services.settings.path).settings
    assert all(saved.get(name) != before.get(name) for name in (*RULES, "hints", "throws"))
    assert (landlord.value("Ante"), saved.rules.ante) == ("10", 10)


def test_a_value_typed_into_the_file_steps_on_to_the_next(landlord, services):
    services.settings.change("volume", 95)
    landlord.choose("Sound and screen", "Volume")
    assert (landlord.value("Volume"), landlord.view.moments[-1].cue) == ("100%", Cue.BANK)
    landlord.choose("Volume", "Rotation")
    assert (services.settings.settings.volume, services.settings.settings.rotation) == (0, 90)


def test_keyboard_and_touch_work_too(landlord):
    send(landlord, Touch, landlord.labels.index("Audits"))
    assert landlord.page.title == "Audits"
    for key in (Key.ESCAPE, Key.UP, Key.ENTER):
        send(landlord, KeyPress, key)
    assert landlord.page.title == "Health"


def test_a_double_tap_never_confirms(landlord, services):
    win_a_deal(services.store)
    landlord.choose("Reset the records")
    landlord.press(Button.STAND)
    assert landlord.page.title == "Reset the records?"
    landlord.choose("No, go back")
    assert services.store.league.overview().most_wins.player == "Ann"
    landlord.choose("Reset the records", "Yes, wipe them")
    assert services.store.league.overview().most_wins is None


def test_audits_say_how_often_the_kiosk_asked(landlord, services):
    win_a_deal(services.store)
    services.store.note(StoredNote("question"))
    landlord.choose("Audits")
    assert [landlord.value(row) for row in ("Games won", "Throws", "Asked about")] == ["1", "2", "1 (50.0%)"]


def test_phones_are_never_shown_as_off_while_the_command_line_has_them_on(landlord, services):
    assert landlord.value("Phones and television") == "off"
    services.phones_forced = True
    landlord.choose("Phones and television")
    assert "started with --web" in landlord.words
    landlord.choose("Back")
    assert landlord.value("Phones and television") == "on"


def test_a_store_that_fails_is_reported_and_the_menu_goes_on(landlord, services):
    services.store.close()
    landlord.choose("Audits")
    assert landlord.page.title == "Operator"
    assert landlord.view.banners


def test_health_says_what_to_do(landlord, services):
    services.health = lambda _: replace(A_PI, celsius=83.0)
    services.vitals = lambda: Vitals(29.7, 61, "The camera was unplugged.")
    landlord.choose("Health")
    assert (landlord.value("Temperature"), landlord.value("Camera")) == ("83 °C", "30 frames a second")
    assert "fit a fan" in landlord.words
    assert "Last fault: The camera was unplugged." in landlord.words


def test_the_device_tests_count_taps_blink_lamps_and_play_a_sound(landlord):
    landlord.choose("Test the devices", "Sound")
    assert landlord.view.moments[-1].cue is Cue.WIN
    landlord.choose("Buttons and lamps")
    lamps = set()
    for button in (Button.KEEP, Button.STAND, Button.STAND):
        landlord.wait(0.5)
        landlord.press(button)
        lamps.add((landlord.view.keep.lit, landlord.view.stand.lit))
    assert (landlord.value("KEEP taps"), landlord.value("STAND taps")) == ("1", "2")
    assert lamps == {(True, False), (False, True)}
    landlord.go_back()
    assert landlord.page.title == "Test the devices"


def test_shutting_down_is_offered_only_where_it_can_be_done(landlord, services):
    assert "Shut down" not in landlord.labels
    asked = []

    def power_off():
        asked.append(True)
        if len(asked) == 1:
            raise PowerError("It would not shut down.")

    services.power_off = power_off
    landlord.choose("Shut down", "Yes, shut down")
    assert "would not" in landlord.words
    landlord.choose("Shut down", "Yes, shut down")
    assert (landlord.page.title, len(asked)) == ("Shutting down", 2)


def test_a_menu_left_open_closes(landlord):
    landlord.choose("House rules")
    landlord.wait(121)
    assert landlord.operator.closed


EVENTS = st.one_of(
    st.tuples(st.just(Tap), st.sampled_from(Button)),
    st.tuples(st.just(KeyPress), st.sampled_from(Key)),
    st.tuples(st.just(Touch), st.integers(-1, 17)),
    st.tuples(st.just(Typed), st.text("12ks²", max_size=5)),
)


@settings(max_examples=60)
@given(st.lists(EVENTS, min_size=10, max_size=40))
def test_no_run_of_presses_breaks_or_traps_the_menus(events):
    services = Services(
        SettingsFile(), Profiles(), Store(None), camera=FakeFeed(), cameras=list, health=lambda _: A_PI
    )
    landlord = Landlord(services)
    for kind, what in events:
        send(landlord, kind, what)
        assert landlord.operator.closed or landlord.page.cursor < len(landlord.labels)
    # Going back from a name that is being spelt first erases it, a letter at a time.
    letters = len(landlord.page.text) if isinstance(landlord.page, Entry) else 0
    for _ in range(8 + letters):
        if not landlord.operator.closed:
            landlord.choose("Yes, stop") if "Yes, stop" in landlord.labels else landlord.go_back()
    assert landlord.operator.closed


def test_every_page_fits_the_smallest_screen():
    for name, view, _ in pictures():
        for size in ((800, 480), (480, 800)):
            assert faults(drawn(view, size)) == [], name
