"""Presses and readings act in the order in which they happened, however late the readings come."""

from kiosk.core.vision_pipeline import TrayReport
from kiosk.runtime.event_order import LONGEST_WAIT, EventOrder
from kiosk.table.buttons.inputs import Button, Edge, Tap

TAP = Tap(Button.STAND, 10)


def test_a_press_is_not_held_when_every_frame_has_been_reported():
    assert list(EventOrder().arrange([TAP], 10, newest=3, reported=3)) == [TAP]


def test_a_press_comes_after_the_frames_before_it_and_before_those_after_it():
    order, earlier, later = EventOrder(), TrayReport(notice="a", seconds=3), TrayReport(seconds=3.1)
    assert list(order.arrange([TAP], 10, newest=3, reported=2)) == []
    first, *rest = order.arrange([earlier, later], 11, newest=4, reported=3.1)
    assert (first, first.late, rest) == (earlier, 1, [TAP, later])


def test_a_report_is_late_by_the_time_in_which_no_frame_was_admitted_too():
    order = EventOrder()
    assert list(order.arrange([], 10, newest=4, reported=2)) == []
    (report,) = order.arrange([TrayReport(seconds=3)], 12, newest=4, reported=3)
    assert report.late == 3


def test_a_press_does_not_wait_for_ever():
    order = EventOrder()
    assert list(order.arrange([TAP], 10, newest=3, reported=2)) == []
    assert list(order.arrange([], 9.9 + LONGEST_WAIT, newest=8, reported=2)) == []
    assert list(order.arrange([], 10 + LONGEST_WAIT, newest=8, reported=2)) == [TAP]


def test_a_press_waits_for_as_long_as_the_frames_before_it_are_being_reported():
    order = EventOrder()
    assert list(order.arrange([TAP], 10, newest=3, reported=0)) == []
    for step in (1, 2):
        assert list(order.arrange([], 10 + step * (LONGEST_WAIT - 1), newest=9, reported=step)) == []
    assert list(order.arrange([], 10 + 3 * (LONGEST_WAIT - 1), newest=9, reported=3)) == [TAP]


def test_a_button_that_went_down_is_let_go_at_once():
    order, down, up = EventOrder(), Edge(Button.KEEP, True, 10), Edge(Button.KEEP, False, 10.1)
    assert list(order.arrange([down], 10, newest=3, reported=3)) == [down]
    assert list(order.arrange([up], 10.1, newest=3.1, reported=3)) == [up]
    assert list(order.arrange([down], 10.2, newest=3.2, reported=3)) == []
