"""A frame is a list of strokes. Comparing it with the last one tells which pixels need painting again."""

from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from kiosk.screens.drawing.theme import Colour

Area = tuple[int, int, int, int]

_MOST_PATCHES = 16  # with more, painting round them all at once is quicker


class Stroke(NamedTuple):
    """An image or a colour laid on an area, of which only what is inside `clip` shows."""

    paint: Surface | Colour
    area: Area
    clip: Area | None = None


def repaint(surface: Surface, before: list[Stroke], after: list[Stroke]) -> bool:
    """Takes a surface from one frame to the next, and says whether they differ.

    The first stroke of a frame must cover the whole surface.
    """
    if before == after:
        return False
    areas = [Rect(stroke.area) for stroke in after]
    for patch in _patches(before, after, surface.get_rect()):
        touching = patch.collidelistall(areas)
        # Whatever lies under a solid image that fills the patch need not be painted.
        solid = [
            n for n, index in enumerate(touching) if areas[index].contains(patch) and _solid(after[index])
        ]
        for index in touching[max(solid, default=0) :]:
            paint, area, clip = after[index]
            surface.set_clip(patch.clip(clip) if clip else patch)
            if isinstance(paint, Surface):
                surface.blit(paint, area[:2])
            else:
                surface.fill(paint, areas[index].clip(patch))
    surface.set_clip(None)
    return True


def _solid(stroke: Stroke) -> bool:
    paint = stroke.paint
    return isinstance(paint, Surface) and not stroke.clip and not paint.get_flags() & SRCALPHA


def _patches(before: list[Stroke], after: list[Stroke], whole: Rect) -> list[Rect]:
    changed = set(before) ^ set(after)
    if [each for each in before if each not in changed] != [each for each in after if each not in changed]:
        return [whole]  # the same strokes in another order
    patches: list[Rect] = []
    for stroke in changed:
        patch = whole.clip(stroke.area)
        while (other := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(other))
        if patch.w and patch.h:
            patches.append(patch)
    return patches if len(patches) <= _MOST_PATCHES else [patches[0].unionall(patches[1:])]
