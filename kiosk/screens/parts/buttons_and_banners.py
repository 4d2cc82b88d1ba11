"""What surrounds every screen: banners above, and the two buttons below."""

from functools import cache

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import LOUD, Plate
from kiosk.screens.drawing.theme import CREAM, GAP, GOLD, MIST, NIGHT, SIGNS, SLATE, Colour, mix
from kiosk.screens.parts import tokens
from kiosk.table.buttons.inputs import Button, Key
from kiosk.table.view import Banner, ButtonView, Tone, View

_LAMPS: dict[Button, Colour] = {Button.KEEP: (84, 220, 140), Button.STAND: (255, 112, 84)}
_UNLIT = Plate((16, 30, 42), (10, 20, 30), rim=1, rim_colour=(56, 74, 84), radius=12)
_HOLD = 84  # the width of the words for holding
_ESCAPES = ("menu", "back")  # holds that the Escape key, and so one touch, does too


def draw_buttons(canvas: Canvas, view: View, area: Box) -> Box:
    """Gives the room that is left above them."""
    bar, rest = area.cut_bottom(80 if canvas.portrait else 60, GAP)
    for button, shown, box in zip(Button, (view.keep, view.stand), bar.columns(2, GAP), strict=True):
        _draw_button(canvas, button, shown, box)
    return rest


@cache
def _lit(lamp: Colour, down: bool) -> Plate:
    top, bottom = (0.5, 0.62) if down else (0.7, 0.84)
    return Plate(mix(lamp, NIGHT, top), mix(lamp, NIGHT, bottom), rim=2, radius=12)


def _draw_button(canvas: Canvas, button: Button, shown: ButtonView, box: Box) -> None:
    lamp = _LAMPS[button]
    canvas.panel(box, _lit(lamp, shown.down) if shown.lit else _UNLIT)
    canvas.touchable(box, button)

    inside = box.inset(9, 4).moved(0, 1.5 if shown.down else 0)
    if canvas.portrait:
        top, label = inside.cut_top(30)
        socket, top = top.cut_left(26, 6)
    else:
        socket, words = inside.cut_left(42, 10)
        top, label = words.cut_top(20)
    glass = lamp if shown.lit else mix(lamp, NIGHT, 0.85)
    canvas.place(tokens.disc_image(glass, canvas.px(socket.w)), socket.cx, socket.cy)
    if shown.ring:
        steps = round(canvas.progress(shown.ring) * tokens.RING_STEPS)
        canvas.place(tokens.ring_image(steps, canvas.px(socket.w + 9)), socket.cx, socket.cy)

    canvas.reuse(_draw_words, button, shown, top, label)
    if shown.hold_label.lower() in _ESCAPES:
        canvas.touchable(top.cut_right(_HOLD)[0].inset(-3), Key.ESCAPE)


def _draw_words(canvas: Canvas, button: Button, shown: ButtonView, top: Box, label: Box) -> None:
    name, corner = top.cut_left(66, 4)
    canvas.text(button.name, name, 16, GOLD if shown.lit else SLATE, Face.SERIF)
    if shown.lit:
        canvas.text(shown.label, label, 27, CREAM, lines=2)
    else:
        canvas.text(shown.note, label, 21, MIST, lines=2)
    if shown.hold_label:
        canvas.text(
            f"hold: {shown.hold_label}", corner.inset(4, 0), 15, CREAM if shown.ring else MIST, align="right"
        )
    elif shown.lit:
        canvas.text(shown.note, corner, 17, CREAM, align="right")


def draw_banners(canvas: Canvas, banners: tuple[Banner, ...], places: int, area: Box) -> Box:
    """Banners push the screen down and hide nothing. Too many take turns in the last place."""
    if waiting := banners[places - 1 :]:
        banners = (*banners[: places - 1], waiting[-1 - canvas.turn_page(waiting, len(waiting))])
    for banner in banners:
        lines = min(3 if canvas.portrait else 2, canvas.lines_needed(banner.text, 16, area.w - 50))
        strip, area = area.cut_top(max(28, 4 + 18 * lines), 4)
        plate = LOUD[banner.tone]._replace(rivets=False, radius=6)
        canvas.panel(strip, plate)
        words = strip.inset(10, 1)
        if banner.tone is not Tone.PLAIN:
            sign, words = words.cut_left(20, 8)
            canvas.art(SIGNS[Tone.GOOD if banner.tone is Tone.GOOD else Tone.WARNING], sign, plate.ink)
        canvas.text(banner.text, words, 20, plate.ink, lines=3)
    return area
