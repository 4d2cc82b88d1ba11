import time

import pytest

from hardware.clock import has_battery, is_synchronised


def put(path, text):
    path.parent.mkdir(parents=True)
    path.write_text(text)


def test_a_pi_4_with_no_network_knows_nothing_of_the_date(tmp_path):
    assert (has_battery(tmp_path), is_synchronised(tmp_path)) == (False, False)
    put(tmp_path / "run/systemd/timesync/synchronized", "")
    assert is_synchronised(tmp_path)


@pytest.mark.parametrize("kept_going", [True, False])
def test_a_clock_chip_is_believed_only_if_it_kept_the_date(tmp_path, kept_going):
    put(tmp_path / "sys/class/rtc/rtc0/since_epoch", f"{int(time.time()) if kept_going else 41}\n")
    assert has_battery(tmp_path) == kept_going
