"""Assigns tracks to the dice that have just been read, in one step by one `cost`, and says how each came."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from vision.reading import Arrival, Die, Doubt
from vision.watch.approach import LONGEST_STEP, Approach, Came
from vision.watch.assignment import assign
from vision.watch.scan import IN_PLACE, SAME_PLACE
from vision.watch.track import LEAP, Track, TrackState

# In die edges.
SENT_FLYING = 0.5  # further than a die goes that another is set down against
TIP = 0.7  # the least that a die goes when it is knocked on to another face
SKID = 1.0  # further than a thrown die goes on one face
TURN = 1.5  # how far a die goes when it is turned over by hand, or the table is bumped
KNOCK = 7.0  # the most that a knocked die goes
# In seconds.
RETHROW = 0.45  # nobody picks a die up and throws it again faster than this
TOGETHER = 0.6  # within which the dice of one throw leave the hand, or come out from under it
# The parts of the cost. A die that was knocked or carried costs 1, and one that has not moved nothing.
EACH_EDGE = 0.1
OTHER_FACE = 1.3
NOT_FOLLOWED = 1.5
DIE_GONE = 10.0  # for a track that is given no die
SURE_MARGIN = 0.7  # by which a die must beat every rival that shows another face
TIPPED_MARGIN = OTHER_FACE + EACH_EDGE * LEAP  # the same, if it leads by showing the old face in a throw


@dataclass(frozen=True)
class Found:
    """A die that has just been read."""

    die: Die
    place: complex
    approach: Approach
    as_before: bool = False  # its place looks as it did at the last reading
    thrown_at: float = inf

    @property
    def thrown(self) -> bool:
        return self.thrown_at < inf


def thrown_at(approach: Approach, all_of_them: Sequence[Approach]) -> float:
    """When a die's throw was first seen, if it rolled or left the hand with dice that did; else infinity.

    One die of a throw may stop under the hand, or skid.
    """
    rolled = (each for each in all_of_them if each.came is Came.ROLLING)
    return min((each.started for each in rolled if _came_with(approach, each)), default=inf)


def _came_with(approach: Approach, other: Approach) -> bool:
    # The other was already on its way when it was first seen, by as much as the time between two scans.
    return (
        approach.started >= other.started - 2 * TOGETHER
        and other.started - LONGEST_STEP <= approach.stopped <= other.stopped + TOGETHER
    )


def cost(track: Track, found: Found, edge: float, *, cut: bool) -> float:
    """How hard it is to believe that this is the track's die: below 1 if it has not moved.

    With `cut`, no die of this reading was seen on its way.
    """
    apart = abs(found.place - track.place) / edge
    same_face = found.die.face == track.die.face and found.die.colour == track.die.colour
    if _unmoved(track, found, apart, same_face):
        return apart
    # A coin has not turned into the die that landed on it, nor the top of a stack into the die beneath.
    faint = Doubt.FAINT in (track.die.doubt, found.die.doubt)
    if found.die.colour != track.die.colour or faint or track.die.doubt is Doubt.STACKED:
        return inf
    least, most = _reach(track, found, same_face, cut)
    if not least <= apart < most:
        return inf
    followed = _followed(track, found, edge, same_face)
    return 1 + EACH_EDGE * apart + OTHER_FACE * (not same_face) + NOT_FOLLOWED * (not followed)


def _followed(track: Track, found: Found, edge: float, same_face: bool) -> bool:
    """Whether the frames show this die to have come from the track's place."""
    apart, way = abs(found.place - track.place) / edge, found.approach
    from_there = way.origin is not None and abs(way.origin - track.place) < SAME_PLACE * edge
    if not same_face:  # another face just where this die lay is the die that struck it, and stopped dead
        return from_there and apart > TIP
    nudged = apart < TIP and not way.travel  # one that was seen on its way has to lead back there
    skidded = way.came is Came.GLIDING and way.travel > SKID and way.started > track.missed - LONGEST_STEP
    return from_there or nudged or skidded


def _unmoved(track: Track, found: Found, apart: float, same_face: bool) -> bool:
    if track.emptied < inf and found.approach.came is not Came.UNSEEN:
        return False  # it was picked up, and has come back just as it lay
    if found.as_before:
        return apart < SAME_PLACE and (
            same_face or bool(track.die.doubt or found.die.doubt) or track.emptied == inf
        )
    return apart < IN_PLACE and same_face and track.emptied == inf


def _reach(track: Track, found: Found, same_face: bool, cut: bool) -> tuple[float, float]:
    """The least and the most, in die edges, that the track's die can have gone to be this one."""
    way, handled = found.approach, track.state is not TrackState.STRUCK
    unwatched = track.taken <= track.missed if handled else cut
    if way.came is Came.UNSEEN and not found.thrown and unwatched:
        return 0, LEAP * same_face  # nothing was seen of it at all
    if same_face and not found.thrown and handled and way.started <= track.taken:
        # Carried. But nobody carries a die back to where it was: that may be a roll that the hand hid.
        return SAME_PLACE * (track.emptied < way.started), inf
    began = found.thrown_at if found.thrown else way.started
    missed_then = began - RETHROW < min(track.missed, track.emptied) < min(way.stopped + RETHROW, track.taken)
    if missed_then and not (handled and track.emptied < began):
        # It left too late to have been picked up and thrown; or it is only hidden, and has not left at all.
        return 0, KNOCK if track.emptied < inf else TIP
    under_the_fingers = began <= track.emptied and way.travel < TURN and (same_face or not found.thrown)
    return 0, TURN * under_the_fingers


def identify(tracks: Sequence[Track], found: Sequence[Found], edge: float) -> list[Die]:
    """Each die that was found, with its arrival, and with the track that it keeps or else 0."""
    cut = all(each.approach.came is Came.UNSEEN for each in found)
    costs = [[cost(track, each, edge, cut=cut) for each in found] for track in tracks]
    pairs = assign(costs, DIE_GONE)
    knocked = [(tracks[i], found[j]) for i, j in pairs.items() if costs[i][j] >= 1 and not cut]
    dice = [replace(each.die, arrival=_arrival(each, knocked, edge), track=0) for each in found]
    in_throw = any(die.arrival is Arrival.TUMBLED for die in dice)
    spare = set(range(len(found))) - set(pairs.values())
    for i, j in pairs.items():
        old, die = tracks[i].die, found[j].die
        margin = _margin(tracks[i], found[j], edge) if in_throw else SURE_MARGIN
        rivals = [k for k in spare if costs[i][k] < costs[i][j] + margin and found[k].die.face != die.face]
        # With no other new die, it may be the whole throw, and the track's die be hidden or unread.
        sole_roll = not spare and found[j].approach.came is Came.ROLLING and costs[i][j] >= 1 + NOT_FOLLOWED
        if costs[i][j] < 1:
            steadier = replace(old, x=die.x, y=die.y) if die.doubt and not old.doubt else die
            dice[j] = replace(steadier, arrival=Arrival.UNMOVED, track=old.track)
        elif rivals or sole_roll:
            for k in (j, *rivals):
                dice[k] = replace(dice[k], arrival=Arrival.UNKNOWN)
        else:
            dice[j] = replace(die, arrival=Arrival.SLID, track=old.track)
    return dice


def _margin(track: Track, found: Found, edge: float) -> float:
    """By how much a die that a throw moved must beat every rival, to keep the track."""
    if found.die.face == track.die.face:
        # The face alone settles nothing: a thrown die may show the one that it tipped over.
        return TIPPED_MARGIN
    # The die that struck it may have rolled far on, or a hand have hidden which was which.
    in_view = track.state is TrackState.STRUCK and found.approach.came is not Came.UNCOVERED
    return SURE_MARGIN if in_view and abs(found.place - track.place) < LEAP * edge else inf


def _sent_flying(striker: Approach, track: Track, found: Found, edge: float) -> bool:
    """A die that another is set down against does not go far, and stops when the other does."""
    way = found.approach
    went_on = abs(found.place - track.place) > TIP * edge or way.stopped > striker.stopped
    flew = way.travel > SENT_FLYING or (track.state is TrackState.STRUCK and went_on)
    return flew and _came_with(striker, way)


def _arrival(found: Found, knocked: Sequence[tuple[Track, Found]], edge: float) -> Arrival:
    """How a new die came. One that sent another flying was thrown, though it may have stopped dead."""
    if found.thrown or any(_sent_flying(found.approach, *each, edge) for each in knocked):
        return Arrival.TUMBLED
    return Arrival.UNKNOWN if found.approach.came is Came.UNSEEN else Arrival.PLACED
