"""Every setting, once: the file's template, its checks and the menus are all made from this list."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from ipaddress import IPv4Address
from typing import Any, Literal
from unicodedata import category

from hardware.stream_address import AddressError, StreamAddress, is_stream
from kiosk.rules.house import RULES, HouseRules, Rule, numbers
from kiosk.rules.refusal import Refused, listed, shown, suggestion

VERSION = 1
PIN_DIGITS = 4
MAX_PUB_NAME, MAX_NOTICE = 40, 200  # characters
NOT_FITTED = "none"
CAMERAS = ("auto", "pi", "usb", "virtual")

Value = int | bool | str | None


class SettingsError(ValueError):
    """The settings cannot be used. The message names the cause in one line."""


@dataclass(frozen=True)
class Settings:
    """What is in force. Each is described in `OPTIONS`."""

    rules: HouseRules = field(default_factory=HouseRules)
    throws: Literal["tumbled", "any"] = "tumbled"
    hints: bool = True
    max_ante: int = 20
    pub_name: str = ""
    notice: str = ""
    rotation: int = 0
    volume: int = 70
    caller: bool = True
    sound_device: str = ""
    pin: str = ""
    camera: str = ""
    mains_hz: int = 50
    phones: bool = False
    tv_replays: bool = False
    web_host: str = "0.0.0.0"
    web_port: int = 8080
    keep: int = 5
    stand: int = 6
    key: int | None = 16
    keep_lamp: int | None = 23
    stand_lamp: int | None = 24

    @property
    def pins(self) -> dict[str, Any]:
        """The wiring, as the arguments of `hardware.panel.Pins`."""
        return {name: getattr(self, name) for name, option in OPTIONS.items() if option.section == "pins"}

    def get(self, name: str) -> Value:
        value: Value = getattr(self.rules if name in RULES else self, name)
        return value

    def text(self, name: str) -> str:
        """A value as the menus show it."""
        value = self.get(name)
        if isinstance(value, bool):
            return "on" if value else "off"
        return NOT_FITTED if value is None else str(value)

    def changed(self, given: Mapping[str, object]) -> "Settings":
        values: dict[str, Any] = {name: OPTIONS[name].read(value) for name, value in given.items()}
        rules = {name: values.pop(name) for name in RULES if name in values}
        settings = replace(self, rules=self.rules.changed(rules), **values)
        for pin in set(settings.pins.values()) - {None}:
            if len(sharing := [name for name, used in settings.pins.items() if used == pin]) > 1:
                raise SettingsError(f"{listed(sharing)} are both on pin {pin}: each needs its own")
        return settings


@dataclass(frozen=True)
class Option:
    """One setting. `read` turns what somebody wrote into its value; a menu offers `choices`."""

    section: str
    label: str
    help: str
    allowed: str
    read: Callable[[object], Value]
    choices: tuple[str, ...] = ()


def _checked(section: str, rule: Rule) -> Option:
    """Settings of a rule's shape (a switch, a word or a number) are checked as the rules are."""
    numeric = rule.limits or rule.choices[0].isdigit()

    def read(given: object) -> Value:
        if isinstance(given, float) and given.is_integer():
            given = int(given)
        try:
            value = rule.value(given)
        except Refused as refusal:
            number = re.match(r"\s*(-?[0-9]{1,12})", str(given))
            if not (numeric and number):
                raise SettingsError(str(refusal)) from None
            nearest = _nearest(rule, int(number[1]))
            raise SettingsError(
                f"{rule.name} must be {rule.allowed}, not {shown(given)} (the nearest is {nearest})"
            ) from None
        return int(value) if numeric else value

    return Option(section, rule.label, rule.help, rule.allowed, read, rule.choices)


def _nearest(rule: Rule, wanted: int) -> int:
    if rule.limits:
        return min(max(wanted, rule.limits[0]), rule.limits[1])
    return min(map(int, rule.choices), key=lambda choice: abs(choice - wanted))


def _choice(section: str, name: str, label: str, purpose: str, choices: str) -> Option:
    return _checked(section, Rule(name, label, purpose, None, tuple(choices.split())))


def _gpio(name: str, part: str, *, optional: bool) -> Option:
    option = _checked("pins", Rule(name, part, f"The BCM number of {part}.", None, (), (4, 27)))
    if not optional:
        return option
    return replace(
        option,
        allowed=f'{option.allowed}, or "{NOT_FITTED}"',
        read=lambda given: None if str(given).strip().lower() in (NOT_FITTED, "") else option.read(given),
    )


def _pin(given: object) -> str:
    digits = str(given).strip()
    if digits and not re.fullmatch(f"[0-9]{{{PIN_DIGITS}}}", digits):
        # It is not quoted back, since this message may be shown to the whole pub.
        raise SettingsError(f'pin must be {PIN_DIGITS} digits in quotes, or "" for none')
    return digits


def _camera(given: object) -> str:
    name = str(given).strip()
    if re.fullmatch(r"|auto|virtual|(pi|usb)(:[0-9]{1,2})?|[0-9]{1,2}", name.lower()):
        return name.lower()
    if is_stream(name):
        try:
            return StreamAddress.parse(name).url
        except AddressError as error:
            raise SettingsError(f"camera: {error}") from None
    if isinstance(given, str) and name.isprintable() and re.search(r"\.\w+$", name):
        return name
    hint = suggestion(name, CAMERAS) or " (did you mean auto?)"
    kinds = f"{', '.join(CAMERAS)}, a number, a stream's address or a video file"
    raise SettingsError(f"camera must be {kinds}, not {shown(given)}{hint}")


def _sound_device(given: object) -> str:
    if not isinstance(given, str) or not given.isprintable():
        raise SettingsError(f'sound_device must be an ALSA name such as "default", not {shown(given)}')
    return given.strip()


def _text(section: str, name: str, label: str, purpose: str, longest: int) -> Option:
    """Words for the screen. Line ends and runs of spaces become one space."""
    allowed = f"up to {longest} characters in quotes"

    def read(given: object) -> str:
        text = " ".join(str(given).split())
        if len(text) > longest:
            raise SettingsError(f"{name} has {len(text)} characters, and the limit is {longest}")
        if not isinstance(given, str | int) or any(category(letter) in ("Cc", "Cs") for letter in text):
            raise SettingsError(f"{name} must be {allowed}, not {shown(given)}")
        return text

    return Option(section, label, purpose, allowed, read)


def _web_host(given: object) -> str:
    try:
        return str(IPv4Address(str(given).strip()))
    except ValueError:
        raise SettingsError(
            f'web_host must be an IPv4 address such as "0.0.0.0", not {shown(given)}'
        ) from None


_VOLUMES = tuple(str(level) for level in range(0, 101, 10))

# fmt: off
OPTIONS: dict[str, Option] = {
    **{name: _checked("rules", rule) for name, rule in RULES.items()},
    "max_ante": _checked("table", Rule("max_ante", "Largest ante",
                                       "The most that players may choose to ante; 0 leaves them no choice.",
                                       None, numbers(0, 5, 10, 20, 50), (0, 1_000_000))),
    "throws": _choice("table", "throws", "Throws that count",
                      "Whether dice from under a cup count without a press.", "tumbled any"),
    "hints": _choice("table", "hints", "Show the odds", "Whether players see their chances.", "on off"),
    "pub_name": _text("table", "pub_name", "Pub's name", "Shown on the idle show.", MAX_PUB_NAME),
    "notice": _text("table", "notice", "Notice", "Words of your own for the idle show.", MAX_NOTICE),
    "rotation": _choice("screen", "rotation", "Rotation",
                        "Degrees by which the picture is turned clockwise.", "0 90 180 270"),
    "volume": _checked("sound", Rule("volume", "Volume", "Loudness; 0 is silent.", None, _VOLUMES, (0, 100))),
    "caller": _choice("sound", "caller", "Caller", "Whether a voice calls the scores.", "on off"),
    "sound_device": Option("sound", "Speaker", "The ALSA output. Empty: a USB speaker, else the screen.",
                           'a name such as "sysdefault:CARD=Device"', _sound_device),
    "pin": Option("operator", "PIN", "Opens operator mode. Without one, only the key and F2 do.",
                  f"{PIN_DIGITS} digits in quotes", _pin),
    "camera": Option("camera", "Camera", "Left empty: auto on an installed kiosk; a desktop asks.",
                     "auto, pi, pi:N, usb, usb:N, virtual, a number, a URL or a video file", _camera),
    "mains_hz": _choice("camera", "mains_hz", "Mains frequency",
                        "Hertz: 60 in North America, 50 in most other places.", "50 60"),
    "phones": _choice("web", "phones", "Phones and television",
                      "Lets phones and a television on this network join the table.", "on off"),
    "tv_replays": _choice("web", "tv_replays", "Replays on television",
                          "Shows films of big throws, hands and all, to anyone on this network.", "on off"),
    "web_host": Option("web", "Address", "The address of this machine to serve on; 0.0.0.0 is all of them.",
                       "an IPv4 address in quotes", _web_host),
    "web_port": _checked("web", Rule("web_port", "Port", "The port to serve on.", None, (), (1024, 65535))),
    "keep": _gpio("keep", "the KEEP button", optional=False),
    "stand": _gpio("stand", "the STAND button", optional=False),
    "key": _gpio("key", "the operator's key switch", optional=True),
    "keep_lamp": _gpio("keep_lamp", "the KEEP lamp", optional=True),
    "stand_lamp": _gpio("stand_lamp", "the STAND lamp", optional=True),
}
# fmt: on
SECTIONS = tuple(dict.fromkeys(option.section for option in OPTIONS.values()))


def plain(key: str) -> str:
    return re.sub(r"[-\s]+", "_", key.strip().lower())


def from_tables(tables: Mapping[str, object]) -> Settings:
    """The settings in a parsed file. Whatever it leaves out has its default."""
    _check_version(next((value for key, value in tables.items() if plain(key) == "version"), VERSION))
    given: dict[str, object] = {}
    for heading, table in tables.items():
        if plain(heading) == "version":
            continue
        if not isinstance(table, Mapping):
            raise _misplaced(heading)
        if plain(heading) not in SECTIONS:
            nearest = get_close_matches(plain(heading)[:40], SECTIONS, n=1, cutoff=0)[0]
            raise SettingsError(f"unknown section {shown(heading)} (did you mean [{nearest}]?)")
        for key, value in table.items():
            name = plain(key)
            if name not in OPTIONS or OPTIONS[name].section != plain(heading):
                raise _misplaced(key)
            if name in given:
                raise SettingsError(f"{name} is set twice")
            given[name] = value
    return Settings().changed(given)


def _check_version(version: object) -> None:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", str(version)):
        raise SettingsError(f"version must be {VERSION}, not {shown(version)}")
    if int(str(version)) > VERSION:
        raise SettingsError(f"version {version} is newer than this kiosk reads ({VERSION}): upgrade it")


def _misplaced(key: str) -> SettingsError:
    if option := OPTIONS.get(plain(key)):
        return SettingsError(f"{plain(key)} belongs under [{option.section}]")
    nearest = get_close_matches(plain(key)[:40], OPTIONS, n=1, cutoff=0)[0]
    return SettingsError(
        f"unknown key {shown(key)} (did you mean {nearest}, under [{OPTIONS[nearest].section}]?)"
    )
