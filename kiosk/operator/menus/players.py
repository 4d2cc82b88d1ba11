"""Renaming, merging and erasing the players that the table remembers."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from kiosk.league import Standing
from kiosk.operator.bundle import delete_bundles_naming
from kiosk.operator.screen import Confirm, Desk, OperatorScreen
from kiosk.rules import Refused
from kiosk.rules.names import clean_name
from kiosk.rules.refusal import counted
from kiosk.screens.fonts import why_not_drawn
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.menus.speller import Speller
from kiosk.table.view import Page
from kiosk.table.views.league import figure_rows

MOST_LISTED = 24  # a longer list is first cut into ranges, as it is stepped through with one button


class PlayerPicker(OperatorScreen):
    """Players by name. `pick` is given the one who is chosen."""

    def __init__(
        self, desk: Desk, title: str, players: Sequence[Standing], pick: Callable[[str], None]
    ) -> None:
        super().__init__(desk)
        self._title, self._pick = title, pick
        self._players = sorted(players, key=lambda line: line.player.casefold())

    def page(self) -> Page:
        return Page(self._title, () if self._players else ("There is nobody to choose.",))

    def choices(self) -> list[MenuChoice]:
        players = self._players
        if len(players) <= MOST_LISTED:
            lines = [
                choice(p.player, partial(self._pick, p.player), counted(p.deals, "deal")) for p in players
            ]
        else:
            size = max(MOST_LISTED // 2, ceil(len(players) / MOST_LISTED))
            ranges = (players[at : at + size] for at in range(0, len(players), size))
            lines = [choice(f"{r[0].player} to {r[-1].player}", partial(self._narrow, r)) for r in ranges]
        return [*lines, self.way_back]

    def _narrow(self, players: Sequence[Standing]) -> None:
        self.desk.open(PlayerPicker(self.desk, self._title, players, self._pick))


class PlayerList(PlayerPicker):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Players", desk.services.store.league.players(), self._open)

    def _open(self, player: str) -> None:
        self.desk.open(PlayerScreen(self.desk, player, self._changed))

    def _changed(self) -> None:
        self.desk.back_to(self)
        self.desk.swap(PlayerList(self.desk))


class PlayerScreen(OperatorScreen):
    """One player's figures, and what can be done with their name. `changed` is called after any of that."""

    def __init__(self, desk: Desk, player: str, changed: Callable[[], None]) -> None:
        super().__init__(desk)
        self._player, self._changed = player, changed
        figures = self.services.store.league.figures(player)
        self._page = Page(player, rows=figure_rows(figures) if figures else ())

    def page(self) -> Page:
        return self._page

    def choices(self) -> list[MenuChoice]:
        acts = (("Rename", self._spell), ("Merge into", self._pick_other), ("Erase", self._ask_erase))
        return [self.way_back, *(choice(label, partial(self._if_absent, act)) for label, act in acts)]

    def _if_absent(self, act: Callable[[], None]) -> None:
        self.services.store.absent_player(self._player)  # refused before a name is spelt, not after
        act()

    def _spell(self) -> None:
        self.desk.open(Speller(f"A new name for {self._player}", self._rename, self.desk.back))

    def _rename(self, text: str) -> None:
        name = clean_name(text)
        if reason := why_not_drawn(name):
            raise Refused(reason)
        other = self.services.store.league.figures(name)
        if other and other.standing.player != self._player:
            self._ask_merge(other.standing.player)
        else:
            self._give_figures_to(name, f"{self._player} is now {name}.")

    def _pick_other(self) -> None:
        others = [line for line in self.services.store.league.players() if line.player != self._player]
        self.desk.open(PlayerPicker(self.desk, f"Merge {self._player} into whom?", others, self._ask_merge))

    def _ask_merge(self, other: str) -> None:
        text = f"{other} gets all of {self._player}'s deals, wins, chips and records. This cannot be undone."
        merge = partial(self._give_figures_to, other, f"{self._player} is merged into {other}.")
        self.desk.open(
            Confirm(self.desk, f"Merge {self._player} into {other}?", text, "Yes, merge them", merge)
        )

    def _give_figures_to(self, name: str, said: str) -> None:
        self.services.store.rename_player(self._player, name)
        self.services.free_name(self._player)
        self.desk.say(said)
        self._changed()

    def _ask_erase(self) -> None:
        text = (
            "The name, its figures and its records go for good, and so do the older copies of the log on "
            "this kiosk. Everybody else's figures stay. Backups that you saved elsewhere still have the name."
        )
        self.desk.open(Confirm(self.desk, f"Erase {self._player}?", text, "Yes, erase", self._erase))

    def _erase(self) -> None:
        store = self.services.store
        # These come first, as after a power cut nothing would know the name to look for.
        self.services.free_name(self._player)
        if self.services.folder:
            delete_bundles_naming(self.services.folder, store.absent_player(self._player).spellings)
        store.erase_player(self._player)
        self.desk.say("The player is erased.")
        self._changed()
