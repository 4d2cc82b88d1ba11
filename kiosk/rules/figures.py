"""The form in which each game gives its odds to be printed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class OddsSheet(NamedTuple):
    """The same odds twice: by their JSON keys, and as lines for people."""

    figures: Mapping[str, object]
    lines: list[str]


def row(label: str, cells: Iterable[object], style: str = "") -> str:
    return f"  {label:<26}" + "".join(f"{cell:>10{style}}" for cell in cells)


def chances(label: str, by_column: Mapping[str, float]) -> str:
    return row(f"  {label}", by_column.values(), ".2%")
