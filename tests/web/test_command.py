"""`play --web`, the address that phones are given, and the self-test."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

from kiosk.cli.main import main
from kiosk.doctor import network
from kiosk.settings import Settings
from kiosk.web.address import EVERY_INTERFACE, LOOPBACK, Address, reachable
from tests.web.client import PATIENCE, until


@pytest.fixture
def port():
    with socket.create_server((LOOPBACK, 0)) as spare:
        return spare.getsockname()[1]


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("8080", (LOOPBACK, 8080)),
        (" LocalHost:80", (LOOPBACK, 80)),
        ("0.0.0.0:9000", (EVERY_INTERFACE, 9000)),
    ],
)
def test_the_host_is_loopback_unless_it_is_given(text, address):
    assert Address.parse(text) == address


@pytest.mark.parametrize(
    "text", ["", "0", "65536", "-1", "eighty", "８０", "127.0.0.1", "127.0.0.1:", "[::1]:80", "a b:80"]
)
def test_a_bad_address_gets_one_line(text, capsys):
    assert main(["play", "--web", text]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "--web" in err) == ("", 1, True)


def test_a_name_that_cannot_be_drawn_gets_one_line(capsys):
    assert main(["play", "--players", "Ann,B\u200bo"]) == 2
    assert "U+200B" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"lo": LOOPBACK, "docker0": "172.17.0.1", "eth0": "192.0.2.5", "wlan0": "192.0.2.9"}, "192.0.2.9"),
        ({"docker0": "172.17.0.1", "enp3s0": "192.0.2.5", "wlan0": ("fe80::1", 0, 3)}, "192.0.2.5"),
        ({"lo": LOOPBACK, "eth0": "169.254.3.3"}, None),
    ],
)
def test_phones_are_given_the_likeliest_address(monkeypatch, interfaces, chosen):
    adapters = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert reachable(Address(EVERY_INTERFACE, 8080)) == (chosen and (chosen, 8080))


def test_play_serves_the_state_even_with_no_display_and_stops_cleanly(tmp_path, port):
    def state():
        with (
            suppress(OSError),
            build_opener(ProxyHandler({})).open(f"http://{LOOPBACK}:{port}/api/state") as reply,
        ):
            return json.load(reply)

    program = [sys.executable, "-c", "from kiosk.cli.main import main; raise SystemExit(main())"]
    options = ["--web", str(port), "--game", "ship", "--players", "Ann,Bo", "--data", tmp_path]
    with subprocess.Popen([*program, "play", *options], stderr=subprocess.PIPE, text=True) as kiosk:
        try:
            assert until(lambda: None, state).items() >= {"player": "Ann", "pot": 10, "winner": None}.items()
            kiosk.send_signal(signal.SIGTERM)
            said = kiosk.communicate(timeout=PATIENCE)[1]
        finally:
            kiosk.kill()
    assert (kiosk.returncode, said.count("\n"), f":{port}/tv" in said) == (0, 1, True)
    socket.create_server((LOOPBACK, port)).close()


def test_the_self_test_tries_the_port_only_when_phones_are_on(port):
    settings = Settings().changed({"web_host": LOOPBACK, "web_port": port})
    assert network.phones(settings).status == "skip"
    settings = settings.changed({"phones": "on"})
    assert network.phones(settings).detail == f"Only this machine can reach http://{LOOPBACK}:{port}."
    with socket.create_server((LOOPBACK, port)):
        taken = network.phones(settings)
    assert (taken.status, "is taken" in taken.detail) == ("fail", True)


def test_the_self_test_notices_a_server_that_will_not_start(monkeypatch, port):
    monkeypatch.setattr(sys, "executable", "/bin/false")
    finding = network.phones(Settings().changed({"phones": "on", "web_host": LOOPBACK, "web_port": port}))
    assert (finding.status, finding.detail) == ("fail", "The web server will not start.")
