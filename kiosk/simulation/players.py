"""One sitting of simulated players. They keep their own score, and the kiosk's is checked against it."""

import random
from collections import Counter
from collections.abc import Callable

from kiosk.rules import HouseRules, Sitting
from kiosk.rules.dice import Due
from kiosk.rules.games import GAMES, faces_of
from kiosk.rules.moves import Buy, Keep, Move, Next, Pass, Roll, Stand
from kiosk.rules.turn import Call, Phase
from kiosk.simulation import habits
from kiosk.simulation.answers import answer
from kiosk.simulation.table_rig import Scored, TableRig
from kiosk.table.buttons.inputs import Button
from kiosk.table.games import TEXTS
from kiosk.table.options import Options
from vision.synthetic.virtual import VirtualTable
from vision.synthetic.virtual.scripted_camera import TrayShape

SIZE = (640, 360)
FAULTS = ("wrong", "lost", "doubled", "misgiven")
_TRAYS: tuple[TrayShape, ...] = ("rectangle", "octagon", "round")
NAMES = ("Ann", "Bo", "Cy", "Di")
LAST_WAIT = 0.4  # s: with the glance and the linger, the second in which the kiosk must score or speak
MOST_PRESSES = 50  # to get through the questions about one throw


def words(roll: Roll) -> list[str]:
    return str(roll).split()[1:]


class SimulatedPlayers:
    def __init__(self, rig: TableRig, game: str, luck: random.Random) -> None:
        self._rig, self._camera, self._luck = rig, rig.camera, luck
        self.game = game
        names = NAMES[: luck.randint(2, 4)]
        self._habits = {name: habits.Habits.anyone(luck) for name in names}
        rig.start(game, names)
        self._truth = Sitting.start(game, names, rig.table.options.rules)
        self._kept: list[str] = []  # kept dice that lie in the tray
        self._to_rethrow = ""  # the one die due, if it still lies there
        self._call = ""
        self._handed_over = False
        self._tally: Counter[str] = Counter()

    def throw(self) -> Counter[str]:
        """Play on to the end of the next throw, and count what came of it."""
        rig = self._rig
        before, typed = len(rig.scored), rig.typed
        rig.asked.clear()
        self._tally = Counter(throws=1)
        due = self._get_ready()
        player, roll = self._truth.state.player, self._roll(due)
        ordinary = self._let_go(roll) and not self._handed_over
        if len(rig.scored) == before and not rig.table.asking:
            rig.watch(LAST_WAIT)
        self._answer(roll)
        self._truth = self._truth.play(roll)
        habits.after_a_throw(self._camera, self._luck, words(roll))
        rig.watch(0)
        self._tally.update(
            typed=int(rig.typed > typed), ordinary=int(ordinary), questioned=int(ordinary and bool(rig.asked))
        )
        if fault := self._fault(rig.scored[before:], Scored(player, roll)):
            self._tally[fault] = 1
            self._camera.lay(" ".join(words(roll)))
            rig.watch(1)
            rig.table.resume(self._truth, self._camera.seconds)
            self._kept = []
        return self._tally

    @property
    def _way(self) -> habits.Habits:
        return self._habits[str(self._truth.state.player)]

    def _fault(self, scored: list[Scored], thrown: Scored) -> str | None:
        if len(scored) != 1:
            return "doubled" if scored else "lost"
        if scored[0].player != thrown.player:
            return "misgiven"
        assert self._rig.table.sitting
        kiosk, truth = self._rig.table.sitting.state, self._truth.state
        agreed = (kiosk.scores, kiosk.tabs, kiosk.turn.total) == (truth.scores, truth.tabs, truth.turn.total)
        return None if agreed and sorted(words(scored[0].roll)) == sorted(words(thrown.roll)) else "wrong"

    def _play(self, move: Move, button: Button | None) -> None:
        self._truth = self._truth.play(move)
        if button:
            self._rig.tap(button)

    def _get_ready(self) -> Due:
        """Decide, press and pick up, until the dice due are in someone's hand."""
        luck, state = self._luck, self._truth.state
        self._call, self._handed_over, self._to_rethrow = "", False, ""
        if state.turn.phase is Phase.BUST and luck.random() < 0.5:
            self._play(Buy(), Button.KEEP)
            self._pick_up_due(Roll(()), state.turn.due)
            return state.turn.due
        if state.turn.phase is Phase.CHOOSE and (state.stand_score is None or luck.random() < 0.55):
            calls = state.turn.distinct_calls
            return self._go_on(calls[0] if luck.random() < 0.7 else luck.choice(calls))
        if state.turn.phase is not Phase.THROW:
            move = Pass() if state.turn.phase is Phase.BUST else Stand()
            forgets = luck.random() < self._way.forgets_to_stand
            self._handed_over = forgets and not self._truth.play(move).state.over
            self._play(move, None if self._handed_over else Button.STAND)
        if self._truth.state.over:
            self._play(Next(), Button.KEEP)
        due, self._kept = self._truth.state.turn.due, []
        if luck.random() < habits.HANDS_OVER:
            self._camera.pick_up()
            self._by_hand(self._camera.place, " ".join(words(self._roll(due))))
        self._camera.next_player()
        self._camera.pick_up()
        return due

    def _by_hand(self, verb: Callable[..., None], *faces: str) -> None:
        """Dice that are set down or turned over may be offered, but must not score."""
        rig = self._rig
        rig.watch(0)
        scored = len(rig.scored)
        verb(*faces)
        rig.watch(0.3, offers_expected=True)
        self._tally.update(by_hand=1, placed_scored=len(rig.scored) - scored)

    def _go_on(self, call: Call) -> Due:
        state, camera, luck, way = self._truth.state, self._camera, self._luck, self._way
        self._call = TEXTS[state.game].call(call)
        # Of two calls that leave the same dice to throw, the kiosk takes the higher unless it is told.
        hidden = any(other.due == call.due and other.points > call.points for other in state.turn.calls)
        only_the_dice_tell = len(state.dues) > 1 and not state.turn.keep_chooses
        if hidden or (luck.random() < way.presses_keep and not only_the_dice_tell):
            for _ in range(state.turn.distinct_calls.index(call) + 1):
                self._rig.tap(Button.KEEP)
        self._play(Keep(call.face), None)
        if call.due.count == 5:
            self._kept = []
            camera.pick_up()
            return call.due
        fates: dict[str, list[str]] = {fate: [] for fate in habits.FATES}
        for word in words(call.keeps):
            fates[luck.choice(way.keeps)].append(word)
        if not way.kept_first:
            camera.pick_up(leave=" ".join([*self._kept, *words(call.keeps)]))
        for fate, verb in (("lift", camera.pick_up), ("slide", camera.slide), ("line up", camera.line_up)):
            if fates[fate]:
                verb(" ".join(fates[fate]))
        self._kept += [*fates["slide"], *fates["line up"], *fates["leave"]]
        self._pick_up_due(call.keeps if way.kept_first else None, call.due)
        if fates["lift"] and not self._to_rethrow and luck.random() < habits.PUTS_BACK:
            self._by_hand(camera.place, " ".join(fates["lift"]))
            self._kept += fates["lift"]
        return call.due

    def _pick_up_due(self, keeps: Roll | None, due: Due) -> None:
        """A single die may be left for a rethrow. `keeps` is None if the dice due are in the hand already."""
        last = self._truth.state.turn.roll
        if last and keeps and due.count == 1 and self._luck.random() < self._way.rethrows:
            (self._to_rethrow,) = Counter(words(last)) - Counter(words(keeps))
        self._camera.pick_up(leave=" ".join([*self._kept, self._to_rethrow]))
        if self._to_rethrow and self._luck.random() < habits.TURNS_OVER:
            (turned,) = words(self._roll(due))
            self._by_hand(self._camera.turn, self._to_rethrow, turned)
            self._to_rethrow = turned

    def _roll(self, due: Due) -> Roll:
        def face(black: bool) -> str:
            return self._luck.choice(faces_of(self._truth.state.game, black))

        return Roll(tuple(face(False) for _ in range(due.white)), face(True) if due.black else None)

    def _let_go(self, roll: Roll) -> bool:
        """Throw, and put right whatever goes wrong. True if nothing did."""
        camera, luck, dice = self._camera, self._luck, words(roll)
        faces, one, mishap = " ".join(dice), luck.choice(dice), habits.mishap(luck)
        if self._way.pause:
            camera.wait(self._way.pause)
        habits.during_a_throw(camera, luck)
        if self._to_rethrow:
            mishap = None
            camera.rethrow(self._to_rethrow, faces)
        elif mishap == "tipped" and self._kept:
            self._tip_a_kept_die(dice)
        elif mishap in (None, "tipped") or len(dice) == 1:
            mishap = None
            habits.let_go(camera, luck, self._way, dice, self._kept)
        elif mishap == "late":
            camera.throw(faces, late=one)
        else:
            self._throw_one_again(dice, one, str(mishap))
        self._rig.watch()
        return mishap is None

    def _tip_a_kept_die(self, dice: list[str]) -> None:
        """Throws `dice` at the first kept die, and notes its new face if they tipped it over."""
        hit, *others = self._kept
        tipped = ("b" if hit[0] in "bs" else "") + self._luck.choice("234")
        self._camera.throw(" ".join(dice), knock=hit, knock_to=tipped)
        self._rig.watch(0)
        if self._camera.shows(" ".join([tipped, *others, *dice])):
            self._kept[0] = tipped

    def _throw_one_again(self, dice: list[str], one: str, mishap: str) -> None:
        """The die shows anything at first, and `one` when it is thrown again."""
        others = list(dice)
        others.remove(one)
        first = ("b" if one[0] in "bs" else "") + self._luck.choice("234")
        cocked, stacked, lost = (first if mishap == each else "" for each in ("cocked", "stacked", "lost"))
        self._camera.throw(" ".join([*others, first]), cocked=cocked, stacked=stacked, lost=lost)
        self._camera.wait(0.5)
        if not lost:
            self._camera.pick_up(first)
            self._camera.wait(0.3)
        self._camera.throw(one)

    def _answer(self, roll: Roll) -> None:
        for _ in range(MOST_PRESSES):
            if not self._rig.table.asking:
                return
            self._rig.watch(0.3)
            button = answer(self._rig.table, roll, self._call, handed_over=self._handed_over)
            if button is None or not self._rig.table.asking:
                return
            self._rig.tap(button)


def players_for(seed: int, game: str | None = None) -> SimulatedPlayers:
    """The games and trays take turns. One sitting in five is filmed at 30 frames a second, the rest at 15."""
    camera = VirtualTable(seed=seed, tray=_TRAYS[seed % 3], size=SIZE, fps=15 if (seed + 1) % 5 else 30)
    rig = TableRig(camera, Options(rules=HouseRules(target=300)))
    in_turn = list(GAMES)[(seed + seed // len(_TRAYS)) % len(GAMES)]  # so that each game meets each tray
    return SimulatedPlayers(rig, game or in_turn, random.Random(seed))
