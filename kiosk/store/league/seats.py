"""The league's row for each player of each sitting, which says whose figures they are."""

import re
import sqlite3

from kiosk.rules import State

FORMER_PLAYER = "Former player"  # with a number, it takes the place of an erased name
_ERASED = re.compile(rf"{FORMER_PLAYER} [0-9]+", re.IGNORECASE)


def key_of(name: str) -> str | None:
    """What a tidied name is matched by. None for an erased player, who holds no place in the league."""
    return None if _ERASED.fullmatch(name) else name.casefold()


def ids(db: sqlite3.Connection, sitting: int) -> dict[str, int]:
    """The sitting's seats, by the names that it has for them, in the order in which they were taken."""
    return dict(db.execute("SELECT name, id FROM seats WHERE sitting = ? ORDER BY id", (sitting,)))


def follow(db: sqlite3.Connection, sitting: int, state: State) -> dict[str, int]:
    """Gives a seat to everybody with a tab and to nobody else, and stores their stakes. Returns `ids`."""
    known, stakes = ids(db, sitting), staked(state)
    for name in known.keys() - state.tabs.keys():  # their joining was undone
        seat = known.pop(name)
        db.execute("DELETE FROM seats WHERE id = ?", (seat,))
        db.execute("DELETE FROM figures WHERE seat = ?", (seat,))
    for name in state.tabs:
        if name not in known:
            key = None if name == state.house_seat else key_of(name)
            added = db.execute("INSERT INTO seats VALUES (NULL, ?, ?, ?, ?, 0)", (sitting, name, name, key))
            known[name] = added.lastrowid or 0
    db.executemany(
        "UPDATE seats SET staked = ?1 WHERE id = ?2 AND staked != ?1",
        [(stakes[name], seat) for name, seat in known.items()],
    )
    return known


def staked(state: State) -> dict[str, int]:
    """The chips that each player has in the pot and on open bets."""
    chips = {name: state.paid.get(name, 0) for name in state.tabs}
    for bet in state.bets:
        chips[bet.backer] += bet.stake
        chips[bet.layer] += bet.lay
    return chips


def rename_in_sitting(db: sqlite3.Connection, sitting: int, old: str, new: str, state: State) -> None:
    """The whole sitting's figures go to the new name. `state` is the one in which it is in use."""
    key = None if new == state.house_seat else key_of(new)
    db.execute(
        "UPDATE seats SET name = ?1, player = ?1, key = ?2 WHERE sitting = ?3 AND name = ?4",
        (new, key, sitting, old),
    )


def rename_player(db: sqlite3.Connection, old: str, new: str) -> None:
    """All that has been counted for `old` goes to `new`, who is spelt that way from then on."""
    db.execute(
        "UPDATE seats SET player = ?1, key = ?2 WHERE key IN (?2, ?3)", (new, key_of(new), key_of(old))
    )
