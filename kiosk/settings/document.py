"""The settings as TOML text: parsed with plain errors, and edited without losing a comment."""

import re

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from kiosk.settings.schema import (
    NOT_FITTED,
    OPTIONS,
    SECTIONS,
    VERSION,
    Settings,
    SettingsError,
    Value,
    from_tables,
    plain,
)

_QUOTED = re.compile(r"""(?P<value>not )?(?<!\w)(?P<quote>['"])(\\.|.)*?(?P=quote)""")


class NotToml(SettingsError):
    """The text is broken, rather than merely saying something that is not allowed."""


def template() -> str:
    """A new file: every setting at its default, under a comment that explains it."""
    lines = [
        "# dice-kiosk settings. The operator's menus write this file too, and keep your comments.",
        "# Edits made by hand take effect when the kiosk next starts.",
        f"version = {VERSION}",
    ]
    for section in SECTIONS:
        lines += ["", f"[{section}]"]
        for name, option in OPTIONS.items():
            if option.section == section:
                default = tomlkit.item(_written(Settings().get(name))).as_string()
                allowed = "true or false" if option.choices == ("on", "off") else option.allowed
                lines += [f"# {option.help} ({allowed})", f"{name} = {default}"]
    return "\n".join(lines) + "\n"


def parse(text: str) -> Settings:
    """Raises `SettingsError`, with a message that may be shown to the whole pub."""
    try:
        return from_tables(_document(text).unwrap())
    except SettingsError as error:
        raise type(error)(_QUOTED.sub(_without_pin, str(error))) from None


def _without_pin(quoted: re.Match[str]) -> str:
    """A slip may run the PIN into a key, a heading or another value. Only a wrong value keeps its digits."""
    is_plain_value = quoted["value"] and "pin" not in quoted[0].lower()
    return quoted[0] if is_plain_value else re.sub(r"\d", "#", quoted[0])


def edited(text: str, name: str, value: Value) -> str:
    """`text` with one setting changed where it stands, however its key is spelt, or else added."""
    document = _document(text)
    section = OPTIONS[name].section
    headings = [key for key in document if plain(key) == section]
    for heading in headings:
        table = document[heading]
        assert isinstance(table, dict)
        for key in table:
            if plain(key) == name:
                table[key] = _written(value)
                return document.as_string()
    document.setdefault(headings[0] if headings else section, tomlkit.table())[name] = _written(value)
    return document.as_string()


def _written(value: Value) -> int | bool | str:
    return NOT_FITTED if value is None else value


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        raise NotToml(_explained(text, error)) from None
    except (TOMLKitError, RecursionError) as error:
        raise NotToml(f"not valid TOML: {error}") from None


def _explained(text: str, error: ParseError) -> str:
    """Names the slips that people make by hand. The line itself is not shown: it may hold the PIN."""
    line = "".join(text.split("\n")[error.line - 1 : error.line])
    setting = re.match(r"\s*([A-Za-z_-]{1,40})\s*=\s*([^#]*)", line)
    if "exists" in str(error):
        return f"not valid TOML: {error}"
    if not setting:
        return f"line {error.line}: write a setting as name = value, or a section as [name]"
    name, value = setting[1], setting[2].strip()
    if "\\" in value:
        return f"line {error.line}: write the value of {name} in single quotes, since it has a backslash"
    if value.lower() in ("true", "false"):
        return f"line {error.line}: write {name} = {value.lower()}, in small letters"
    return f'line {error.line}: {name} needs a number, true, false, or text in straight "quotes"'
