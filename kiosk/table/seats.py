"""The names and colours of the twenty seats."""

from collections.abc import Iterable

from kiosk.rules import State

# Each name says its colour, so the colour is never the only signal. All show on a dark ground.
COLOURS: tuple[tuple[str, tuple[int, int, int]], ...] = (
    ("Red", (226, 74, 62)),
    ("Blue", (74, 144, 232)),
    ("Green", (76, 180, 96)),
    ("Gold", (240, 196, 60)),
    ("Violet", (166, 116, 226)),
    ("Orange", (244, 140, 48)),
    ("Teal", (44, 178, 172)),
    ("Pink", (244, 142, 186)),
    ("Ivory", (240, 232, 208)),
    ("Lime", (176, 218, 68)),
    ("Sky", (146, 206, 246)),
    ("Copper", (190, 116, 72)),
    ("Silver", (176, 184, 194)),
    ("Plum", (176, 78, 150)),
    ("Mint", (152, 230, 190)),
    ("Coral", (250, 128, 110)),
    ("Olive", (148, 150, 62)),
    ("Indigo", (112, 112, 226)),
    ("Sand", (214, 184, 134)),
    ("Lilac", (206, 180, 238)),
)
NAMES = tuple(name for name, _ in COLOURS)


def present_names(then: State, now: State) -> dict[str, str]:
    """What each player of `then` is called `now`. A renamed player keeps their place among the tabs."""
    return dict(zip(then.tabs, now.tabs, strict=False))


def free_names(colours: dict[str, int]) -> list[str]:
    """The ready-made names that nobody has, those whose colour is also free coming first."""
    used = {name.casefold() for name in colours}
    free = (name for name in NAMES if name.casefold() not in used)
    return sorted(free, key=lambda name: NAMES.index(name) in colours.values())


def colours_for(names: Iterable[str], given: dict[str, int] | None = None) -> dict[str, int]:
    """A colour for each name, beside those already `given`. A player called Red is red if that is free."""
    colours = dict(given or {})
    new = [name for name in names if name not in colours]
    for name in sorted(new, key=lambda name: name.title() not in NAMES):
        free = [index for index in range(len(NAMES)) if index not in colours.values()]
        own = [index for index in free if NAMES[index] == name.title()]
        colours[name] = (own or free or [len(colours) % len(NAMES)])[0]
    return colours
