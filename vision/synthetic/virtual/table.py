"""The virtual table, and the verbs for its players' hands."""

from collections.abc import Callable

from vision.synthetic.virtual import handling, throwing
from vision.synthetic.virtual.clips import ClipKind
from vision.synthetic.virtual.scripted_camera import ScriptedCamera
from vision.synthetic.virtual.world import Piece, Wanted

GLANCE = 0.3  # s for which a player looks at new dice before reaching for them


class VirtualTable(ScriptedCamera):
    """A camera over a tray. Each verb queues an action, which happens as frames are taken.

    >>> table = VirtualTable(size=(640, 360), fps=15)
    >>> table.throw("6 5 4 1 2")
    >>> table.pick_up(leave="6 5 4")
    >>> frames = list(table.frames())

    Faces are written as in moves: `b` marks the black die, and `star` is always black. Verbs may be
    called from another thread than `frame`. `look`, `white` and `black` give another table or make of dice.
    """

    def throw(
        self,
        faces: str | int = 5,
        *,
        black: bool = False,
        late: str = "",
        cocked: str = "",
        stacked: str = "",
        spinning: str = "",
        lost: str = "",
        knock: str = "",
        knock_to: str = "",
        planted: str = "",
        turned: str = "",
        turned_to: str = "",
        careless: bool = False,
        spin_seconds: float = 0.45,
        hover: float = 0.0,
    ) -> None:
        """Throw these faces, or so many dice at random, of which the last may be `black`.

        The die named is let go `late`, ends `cocked` or `stacked`, goes on `spinning` for about
        `spin_seconds`, or is `lost` over the wall. The throw misses the dice that lie in the tray, unless
        it is `careless` or aimed to `knock` one, which tips over if `knock_to` names a face. A die that is
        hemmed in may not be hit. The hand may `hover` over the dice for so many seconds.

        A cheat has one die `planted` under the hand, or `turned` by a finger once it has stopped.
        """
        wanted = self._to_throw(faces, black)
        held_back = [wanted.pop(wanted.index(each)) for each in self._wanted(late)]
        last = {each: index for index, each in enumerate(wanted)}

        def die(word: str) -> Wanted | None:
            return self._wanted(word)[0] if word else None

        def index(word: str) -> int | None:
            return last[self._wanted(word)[0]] if word else None

        mishaps = throwing.Mishaps(
            cocked=index(cocked),
            stacked=index(stacked),
            spinning=index(spinning),
            lost=index(lost),
            planted=index(planted),
            turned=index(turned),
            turned_to=die(turned_to),
            knock=die(knock),
            knock_to=die(knock_to),
            careless=careless,
            spin_seconds=spin_seconds,
            hover=hover,
        )
        self._let_go(wanted, ClipKind.TOSS, mishaps)
        if held_back:
            self._let_go(held_back, ClipKind.TOSS, throwing.Mishaps())

    def roll_gently(self, faces: str | int = 1, *, black: bool = False, hover: float = 0.0) -> None:
        """Roll dice 3 to 5 edges from just above the floor, with the hand close behind them, or over them."""
        self._let_go(self._to_throw(faces, black), ClipKind.GENTLE, throwing.Mishaps(hover=hover))

    def drop(self, faces: str | int = 5, *, black: bool = False) -> None:
        """Open the hand about two edges above the floor, so that the dice bounce once or twice."""
        self._let_go(self._to_throw(faces, black), ClipKind.DROP, throwing.Mishaps())

    def skid(self, faces: str) -> None:
        """Cheat: slide dice out of the hand, with these faces up all the way."""
        self._let_go(self._wanted(faces), ClipKind.SLIDE, throwing.Mishaps())

    def twirl(self, faces: str) -> None:
        """Cheat: spin dice flat, with these faces up all the time."""
        self._let_go(self._wanted(faces), ClipKind.TWIRL, throwing.Mishaps())

    def clap_down(self, faces: str) -> None:
        """Cheat: set a handful down in one brisk movement."""
        self._queue.append(handling.clap_down(self._world, self.dice, self._wanted(faces)))
        self.wait(GLANCE)

    def _let_go(self, wanted: list[Wanted], kind: ClipKind, mishaps: throwing.Mishaps) -> None:
        self._queue.append(throwing.throw(self._world, self.dice, wanted, mishaps, kind))
        self.wait(GLANCE)

    def dribble(self, faces: str | int = 5, *, black: bool = False, gap: float = 0.3) -> None:
        """Let dice fall from the hand one after another, about `gap` seconds apart."""
        self._queue.append(throwing.dribble(self._world, self.dice, self._to_throw(faces, black), gap))
        self.wait(GLANCE)

    def rethrow(self, face: str, to: str = "") -> None:
        """Pick this die up and roll it gently back to the same spot, to show `to` or else the same face."""
        world, dice, old, new = self._world, self.dice, self._wanted(face), self._wanted(to or face)[0]
        self._then(lambda: throwing.rethrow(world, dice, world.find(old, newest=True)[0], new))
        self.wait(GLANCE)

    def _to_throw(self, faces: str | int, black: bool) -> list[Wanted]:
        if isinstance(faces, str):
            return self._wanted(faces)
        colours = [black and number == faces - 1 for number in range(faces)]
        sides = (self._world.style(self.dice, dark).faces[self._luck.integers(6)] for dark in colours)
        return list(map(Wanted, sides, colours))

    def pick_up(self, faces: str | None = None, *, leave: str = "", stay: bool = False) -> None:
        """Take these dice out, or all of them but those of `leave` that are there.

        With `stay`, the hand goes on to its next action without leaving the tray.
        """
        chosen = self._choosing(faces, leave)
        self._then(lambda: handling.pick_up(self._world, chosen(), stay=stay))

    def scoop(self, faces: str | None = None, *, leave: str = "", stay: bool = False) -> None:
        """As `pick_up`, but the dice are dragged along under the fingers, which may brush the others."""
        chosen = self._choosing(faces, leave)
        self._then(lambda: handling.scoop(self._world, chosen(), stay=stay))

    def _choosing(self, faces: str | None, leave: str) -> Callable[[], list[Piece]]:
        world, kept = self._world, self._wanted(leave)
        taken = None if faces is None else self._wanted(faces)

        def chosen() -> list[Piece]:
            left = world.find(kept, all_of_them=False)
            rest = [piece for piece in world.pieces if piece not in left]
            return rest if taken is None else world.find(taken, newest=True)

        return chosen

    def slide(self, faces: str, *, stay: bool = False) -> None:
        """Push these dice to the side of the tray."""
        world, wanted = self._world, self._wanted(faces)
        self._then(lambda: handling.slide(world, world.find(wanted, newest=True), far=True, stay=stay))

    def line_up(self, faces: str) -> None:
        """Push these dice into a flush row along the wall."""
        wanted = self._wanted(faces)
        self._then(lambda: handling.line_up(self._world, self._world.find(wanted, newest=True)))

    def nudge(self, faces: str) -> None:
        wanted = self._wanted(faces)
        self._then(lambda: handling.slide(self._world, self._world.find(wanted, newest=True), far=False))

    def turn(self, face: str, to: str) -> None:
        dice, old, new = self.dice, self._wanted(face), self._wanted(to)[0]
        self._then(lambda: handling.turn_over(self._world, dice, self._world.find(old, newest=True)[0], new))

    def place(self, faces: str) -> None:
        self._queue.append(handling.set_down(self._world, self.dice, self._wanted(faces)))
        self.wait(GLANCE)

    def cup(self, faces: str) -> None:
        self._queue.append(handling.cup(self._world, self.dice, self._wanted(faces)))
        self.wait(GLANCE)

    def pass_hand(self) -> None:
        self._queue.append(handling.pass_over(self._world))

    def cover(self, seconds: float) -> None:
        """Hold a hand still over the newest die."""
        self._queue.append(handling.cover(self._world, seconds))

    def rest_hand(self, seconds: float) -> None:
        """An onlooker's hand lies on the rim while the next actions happen."""
        self._meanwhile(handling.rest_on_rim(self._world, seconds))

    def next_player(self) -> None:
        """Another hand plays from now on, from another side."""
        self._then(lambda: setattr(self._world, "player", handling.someone(self._world)))

    def drop_coin(self) -> None:
        """A coin; and the next time, a bottle cap."""
        self._queue.append(handling.drop_coin(self._world))
