"""Adds our command to the file that Raspberry Pi Imager leaves for the first boot, and changes nothing else.

Each function gives the new text, and leaves alone a text that has the command already.
"""

import yaml

COMMAND = ["bash", "/boot/firmware/dice-kiosk/first-boot.sh", "arrange"]
HEADER, KEY = "#cloud-config", "runcmd"


def add_to_script(text: str) -> str:
    """For `firstrun.sh`, which ends by deleting itself. Raises ValueError if it is no script."""
    first, _, rest = text.partition("\n")
    if not first.startswith("#!"):
        raise ValueError("it is not a shell script")
    line = " ".join(COMMAND)
    return text if line in rest else f"{first}\n{line}\n{rest}"


def add_to_cloud_config(text: str) -> str:
    """For cloud-init's `user-data`. Raises ValueError, with a cause that never quotes its passwords."""
    if not text.strip():
        text = f"{HEADER}\n"
    if not text.lstrip().lower().startswith(HEADER):
        raise ValueError(f"it does not begin with {HEADER}")
    settings = _settings(text)
    commands = settings.get(KEY) or []
    if not isinstance(commands, list):
        raise ValueError(f"its {KEY} is not a list")
    if COMMAND in commands:
        return text
    ours = {KEY: [*commands, COMMAND]}
    before, after = _around_commands(text)
    changed = before + yaml.safe_dump(ours, default_flow_style=None, width=1000) + after
    if _settings(changed) != settings | ours:
        raise ValueError("it is laid out in a way that cannot be added to")
    return changed


def _settings(text: str) -> dict[object, object]:
    try:
        settings = yaml.safe_load(text) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError(f"it is not valid YAML{f', at line {mark.line + 1}' if mark else ''}") from None
    if not isinstance(settings, dict):
        raise ValueError("it is not a list of settings")
    return settings


def _around_commands(text: str) -> tuple[str, str]:
    """The text before the commands and after them. With none, they go at the end."""
    document = yaml.compose(text, yaml.SafeLoader)
    for key, value in document.value if document else ():
        if key.value == KEY:
            return text[: key.start_mark.index], text[value.end_mark.index :].lstrip("\r\n")
    return text.removesuffix("\n") + "\n", ""
