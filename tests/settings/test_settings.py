import os
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.panel import Pins
from kiosk.rules.house import HouseRules
from kiosk.settings import Settings, SettingsError, SettingsFile, open_settings
from kiosk.settings.document import edited, parse, template
from kiosk.settings.schema import OPTIONS

SAMPLE = (Path(__file__).parent / "version-1.toml").read_text()
IN_SAMPLE = Settings(HouseRules(ante=2, stakes=False), volume=40, pin="0420", key=None, camera="usb:1")
CHOICES = [(name, choice) for name, option in OPTIONS.items() for choice in option.choices]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text(SAMPLE)
    return path


def test_a_version_1_file_opens(path):
    assert SettingsFile(path).settings == IN_SAMPLE


def test_a_new_file_holds_the_defaults_and_the_standard_wiring():
    assert parse(template()) == parse("") == Settings()
    assert Settings().pins == asdict(Pins())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_and_edits_the_same(path, encoding):
    path.write_bytes(f"# Zoë’s café\n{SAMPLE}".replace("\n", "\r\n").encode(encoding))
    file = SettingsFile(path)
    assert file.settings == IN_SAMPLE
    file.change("ante", 10)
    assert path.read_text("utf-8") == f"# Zoë’s café\n{SAMPLE}".replace("ante = 2", "ante = 10")


def test_letter_case_and_spelling_of_values_do_not_matter():
    text = '[Rules]\nSide-Bets = "OFF"\nante = 2.0\n'
    text += '[camera]\ncamera = "USB"\nmains_hz = "60"\n[operator]\npin = 1234'
    assert parse(text) == Settings(HouseRules(side_bets=False, ante=2), camera="usb", mains_hz=60, pin="1234")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules]\nanti = 3", "unknown key 'anti' (did you mean ante, under [rules]?)"),
        ("[rule]\nante = 3", "unknown section 'rule' (did you mean [rules]?)"),
        ("volume = 3", "volume belongs under [sound]"),
        ("[rules]\nvolume = 3", "volume belongs under [sound]"),
        ("[sound]\nvolume = 150", "0 to 100, not '150' (the nearest is 100)"),
        ("[sound]\nvolume = true", "volume must be a whole number"),
        ("[screen]\nrotation = 100", "(the nearest is 90)"),
        ('[rules]\nroll_cap = "frist"', "(did you mean first?)"),
        ('[camera]\ncamera = "virtaul"', "(did you mean virtual?)"),
        ("[pins]\nkeep = 6", "keep and stand are both on pin 6"),
        ('[pins]\nkeep = "none"', "keep must be a whole number from 4 to 27"),
        ("[rules]\nante = 1\nAnte = 2", "ante is set twice"),
        ("[rules]\nante = 1\nante = 2", "ante"),
        ("[rules]\nstakes = off", 'line 2: stakes needs a number, true, false, or text in straight "quotes"'),
        ("[rules]\ndice = “standard”", "line 2: dice needs"),
        ("[rules]\nstakes = True", "line 2: write stakes = true"),
        ('[camera]\ncamera = "C:\\video\\a.mp4"', "single quotes"),
        ("version = 2\n[new]\nthing = 1", "version 2 is newer"),
        ("#" * 70_000, "larger than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_named(path, text, message):
    path.write_text(text)
    with pytest.raises(SettingsError) as refusal:
        SettingsFile(path)
    assert message in str(refusal.value)
    assert str(refusal.value).startswith(str(path))


@pytest.mark.parametrize("pin", ['"98765"', "0987"])
def test_a_mistyped_pin_is_not_shown_to_the_pub(pin):
    with pytest.raises(SettingsError, match="pin") as refusal:
        parse(f"[operator]\npin = {pin}")
    assert "987" not in str(refusal.value)


@pytest.mark.parametrize(
    "slip",
    ["pin 4821", "pin: 4821", "4821", "pin4821 = 1", "pin4821 = x", '"pin 4821" = ""', "[pin 4821]", "[4821]",
     "[pin4821]\n[pin4821]", "4821 = pin", 'pin = "4821', 'pin = "4821" x', "pin == 4821", "pin.4821 = 1",
     'pin = "4821"\npin = "4821"', "pin = [4821]", "[camera]\ncamera = '''\npin = 4821'''", "pin - 48 21"],
)  # fmt: skip
def test_no_slip_puts_a_digit_of_the_pin_in_the_banner(path, slip):
    path.write_text(f"[operator]\n{slip}\n")
    problem = SettingsFile(path, installed=True).problem
    assert not set("4821") & set(re.sub(r"(line|col) \d+|4 digits", "", problem)), problem


def test_settings_that_go_missing_come_back_from_their_good_copy(path):
    SettingsFile(path, installed=True)
    path.unlink()
    assert open_settings(None, path.parent).settings == IN_SAMPLE
    file = SettingsFile(path, installed=True)
    assert (file.settings, "was missing. The last good settings" in file.problem) == (IN_SAMPLE, True)
    assert path.read_text() == path.with_name("settings.toml.good").read_text() == SAMPLE


@pytest.mark.parametrize(
    "text", ["", "[Rules]\nANTE = 1", "rules.ante = 1", "rules = {ante = 1}", "[pins]\nkeep = 4 # mine"]
)
def test_every_menu_choice_can_be_written_into_any_layout(text):
    settings = parse(text)
    for name, choice in dict(CHOICES).items():
        settings = settings.changed({name: choice})
        text = edited(text, name, settings.get(name))
    assert parse(text) == settings


def test_every_menu_choice_reads_back_as_it_is_shown():
    assert all(Settings().changed({name: choice}).text(name) == choice for name, choice in CHOICES)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 40), st.text('[]="\\.#\n\0 a1{', max_size=4))
def test_damage_anywhere_is_read_or_refused_in_one_line(start, length, junk):
    try:
        outcome = repr(parse(SAMPLE[:start] + junk + SAMPLE[start + length :]))
    except SettingsError as error:
        outcome = str(error)
    assert "\n" not in outcome


def test_the_menus_keep_an_edit_made_by_hand_meanwhile(path):
    file = SettingsFile(path)
    path.write_text(SAMPLE.replace("target = 1000", "target = 300"))
    file.change("volume", 10)
    saved = SettingsFile(path).settings
    assert (saved.rules.target, saved.volume) == (300, 10)


def test_a_failed_write_leaves_the_file_whole_and_says_so(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file = SettingsFile(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        file.change("volume", 10)
    assert path.read_text() == SAMPLE
    assert file.settings.volume == 10
    assert "No space left" in file.problem
    file.change("hints", "off")
    assert file.problem is None
    assert SettingsFile(path).settings.volume == 10


def test_an_installed_kiosk_runs_on_the_last_good_settings_after_a_slip(path):
    SettingsFile(path, installed=True)
    path.write_text(slip := SAMPLE.replace("volume", "volum"))
    file = SettingsFile(path, installed=True)
    assert file.settings == IN_SAMPLE
    assert "did you mean volume" in file.problem
    assert path.read_text() == slip
    file.change("volume", 20)
    assert path.with_name("settings.toml.bad-1").read_text() == slip
    assert SettingsFile(path).settings == IN_SAMPLE.changed({"volume": 20})


@pytest.mark.parametrize("wreck", [b"", bytes(300), b"\xff\xd8[[["])
def test_an_installed_kiosk_sets_a_corrupt_file_aside_and_restores_it(path, wreck):
    SettingsFile(path, installed=True)
    path.write_bytes(wreck)
    file = SettingsFile(path, installed=True)
    assert file.settings == IN_SAMPLE
    assert "last good settings" in file.problem
    assert path.with_name("settings.toml.bad-1").read_bytes() == wreck
    assert path.read_text() == SAMPLE


def test_a_corrupt_file_on_a_full_disk_does_not_cost_the_last_good_settings(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    SettingsFile(path, installed=True)
    path.write_bytes(bytes(300))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert [SettingsFile(path, installed=True).settings for _ in range(2)] == [IN_SAMPLE] * 2
    assert SettingsFile(path, installed=True).settings == IN_SAMPLE
    assert [each.name for each in sorted(path.parent.glob("*settings*"))] == [
        "settings.toml",
        "settings.toml.bad-1",
        "settings.toml.good",
    ]


def test_a_named_file_must_exist_unless_the_kiosk_is_installed(tmp_path):
    path = tmp_path / "new" / "settings.toml"
    with pytest.raises(SettingsError, match="no such settings file"):
        open_settings(path)
    assert open_settings(path, installed=True).problem is None
    assert path.read_text() == template()


def test_the_manual_lists_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| `(.*?)` \|", manual, re.MULTILINE)
    assert [name for _, name, _ in rows] == list(OPTIONS)
    assert parse("\n".join(f"{section}.{name} = {default}" for section, name, default in rows)) == Settings()
    assert parse(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]).mains_hz == 60
