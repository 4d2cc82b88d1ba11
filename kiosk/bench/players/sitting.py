"""One sitting of simulated players. They keep their own score, and the kiosk's is checked against it."""

import random
from collections import Counter

from kiosk.bench.players import habits
from kiosk.bench.players.answers import answer
from kiosk.bench.players.rig import Rig, Scored
from kiosk.rules import Sitting
from kiosk.rules.dice import Due, faces_of
from kiosk.rules.moves import Buy, Keep, Move, Next, Pass, Roll, Stand
from kiosk.rules.scoring import Call
from kiosk.rules.state import Phase
from kiosk.table.inputs import Button
from kiosk.table.stories import call_words

NAMES = ("Ann", "Bo", "Cy", "Di")
MOST_PRESSES = 12  # to get through the questions about one throw


def words(roll: Roll) -> list[str]:
    return str(roll).split()[1:]


class Players:
    def __init__(self, rig: Rig, game: str, luck: random.Random) -> None:
        self._rig, self._camera, self._luck = rig, rig.camera, luck
        names = NAMES[: luck.randint(2, 4)]
        self._habits = {name: habits.Habits.anyone(luck) for name in names}
        rig.start(game, names)
        self._truth = Sitting.start(game, names, rig.table.options.rules)
        self._kept: list[str] = []  # kept dice that lie in the tray
        self._call = ""
        self._handed_over = False

    def throw(self) -> Counter[str]:
        """Play on to the end of the next throw, and count what came of it."""
        rig = self._rig
        before = len(rig.scored)
        rig.asked.clear()
        due = self._get_ready()
        player, roll = self._truth.state.player, self._roll(due)
        ordinary = self._let_go(roll) and not self._handed_over
        self._answer(roll)
        self._truth = self._truth.play(roll)
        habits.after_a_throw(self._camera, self._luck, words(roll))
        rig.watch(0)
        tally = Counter(throws=1, ordinary=int(ordinary), questioned=int(ordinary and bool(rig.asked)))
        if fault := self._fault(rig.scored[before:], Scored(player, roll)):
            tally[fault] = 1
            self._camera.lay(" ".join(words(roll)))
            rig.watch(1)
            rig.table.resume(self._truth, self._camera.seconds)
            self._kept = []
        return tally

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
        self._call, self._handed_over = "", False
        if state.turn.phase is Phase.BUST and luck.random() < 0.5:
            self._play(Buy(), Button.KEEP)
            self._camera.pick_up(leave=" ".join(self._kept))
            return state.turn.due
        if state.turn.phase is Phase.CHOOSE and (state.stand_score is None or luck.random() < 0.55):
            calls = state.turn.distinct_calls
            return self._go_on(calls[0] if luck.random() < 0.7 else luck.choice(calls))
        if state.turn.phase is not Phase.THROW:
            move = Pass() if state.turn.phase is Phase.BUST else Stand()
            forgets = luck.random() < self._habits[str(state.player)].forgets_to_stand
            self._handed_over = forgets and not self._truth.play(move).state.over
            self._play(move, None if self._handed_over else Button.STAND)
        if self._truth.state.over:
            self._play(Next(), Button.KEEP)
        self._camera.next_player()
        self._camera.pick_up()
        self._kept = []
        return self._truth.state.turn.due

    def _go_on(self, call: Call) -> Due:
        state, camera, luck = self._truth.state, self._camera, self._luck
        way = self._habits[str(state.player)]
        self._call = call_words(call, state)
        # Of two calls that leave the same dice to throw, the kiosk takes the higher unless it is told.
        hidden = any(other.due == call.due and other.points > call.points for other in state.turn.calls)
        if hidden or luck.random() < way.presses_keep:
            for _ in range(state.turn.distinct_calls.index(call) + 1):
                self._rig.tap(Button.KEEP)
        self._play(Keep(call.face), None)
        if call.due.count == 5:
            self._kept = []
            camera.pick_up()
            return call.due
        fates = [(word, luck.choice(way.keeps)) for word in words(call.keeps)]
        lifted, slid = (" ".join(word for word, fate in fates if fate == each) for each in ("lift", "slide"))
        if not way.kept_first:
            camera.pick_up(leave=" ".join([*self._kept, *words(call.keeps)]))
        camera.pick_up(lifted)
        if slid:
            camera.slide(slid)
        self._kept += [word for word, fate in fates if fate != "lift"]
        camera.pick_up(leave=" ".join(self._kept))
        return call.due

    def _roll(self, due: Due) -> Roll:
        def face(black: bool) -> str:
            return self._luck.choice(faces_of(self._truth.state.game, black))

        return Roll(tuple(face(False) for _ in range(due.white)), face(True) if due.black else None)

    def _let_go(self, roll: Roll) -> bool:
        """Throw, and put right whatever goes wrong. True if nothing did."""
        camera, luck, dice = self._camera, self._luck, words(roll)
        faces, one, mishap = " ".join(dice), luck.choice(dice), habits.mishap(luck)
        if pause := self._habits[str(self._truth.state.player)].pause:
            camera.wait(pause)
        habits.during_a_throw(camera, luck)
        # An earlier throw may have missed the die that it was to tip.
        if mishap == "tipped" and self._kept and camera.shows(self._kept[0]):
            hit = self._kept.pop(0)
            self._kept.insert(0, ("b" if hit[0] in "bs" else "") + luck.choice("234"))
            camera.throw(faces, knock=hit, knock_to=self._kept[0])
        elif mishap in (None, "tipped") or len(dice) == 1:
            mishap = None
            camera.throw(faces, careless=True, spinning=one if luck.random() < 0.08 else "")
        elif mishap == "late":
            camera.throw(faces, late=one)
        else:
            self._throw_one_again(dice, one, str(mishap))
        self._rig.watch()
        return mishap is None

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
            button = answer(self._rig.table.view(), roll, self._call, handed_over=self._handed_over)
            if button is None or not self._rig.table.asking:
                return
            self._rig.tap(button)
