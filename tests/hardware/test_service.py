import os
import socket
import sys

import pytest

from hardware.service import POWER_OFF_FILE, Notifier, PowerError, can_power_off, power_off


@pytest.fixture(params=["path"] + ["abstract"] * (sys.platform == "linux"))
def systemd(request, tmp_path, monkeypatch):
    """The environment of a service, and a function that gives what systemd has heard since."""
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    name = "notify" if request.param == "path" else f"@dice-kiosk-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)

        def heard():
            try:
                return [listener.recv(999).decode(), *heard()]
            except BlockingIOError:
                return []

        yield {"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "30000000"}, heard


def test_systemd_hears_of_start_status_and_stop(systemd):
    environment, heard = systemd
    notifier = Notifier(environment)
    notifier.ready()
    notifier.status("No camera\nSTOPPING=1")
    notifier.stopping()
    notifier.close()
    assert heard() == ["READY=1", "STATUS=No camera STOPPING=1", "STOPPING=1"]


def test_the_watchdog_is_fed_well_within_its_limit_but_not_on_every_pass(systemd):
    environment, heard = systemd
    notifier = Notifier(environment)
    fed = [n / 4 for n in range(120) if (notifier.alive(n / 4), heard())[1] == ["WATCHDOG=1"]]
    assert fed == [0, 7.5, 15, 22.5]


@pytest.mark.parametrize("change", [{"WATCHDOG_PID": "0"}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_USEC": "0"}])
def test_a_watchdog_that_is_not_ours_is_not_fed(systemd, change):
    environment, heard = systemd
    Notifier(environment | change).alive(0)
    assert heard() == []


def test_a_deaf_or_missing_systemd_never_holds_up_the_loop(systemd):
    environment, heard = systemd
    for other in ({}, {"NOTIFY_SOCKET": "gone"}):
        Notifier(other).ready()
    assert heard() == []
    notifier = Notifier(environment)
    for _ in range(5000):  # far more than the socket holds
        notifier.ready()
    assert 0 < len(heard()) < 5000


def test_only_an_installed_kiosk_can_shut_down(tmp_path, monkeypatch):
    monkeypatch.delenv(POWER_OFF_FILE, raising=False)
    assert not can_power_off()
    with pytest.raises(PowerError, match="installed"):
        power_off()
    monkeypatch.setenv(POWER_OFF_FILE, str(tmp_path / "gone" / "power-off"))
    with pytest.raises(PowerError, match="could not be started"):
        power_off()
    monkeypatch.setenv(POWER_OFF_FILE, str(tmp_path / "power-off"))
    power_off()
    assert (tmp_path / "power-off").exists()
