"""Phones and the television."""

import time
from contextlib import closing

from kiosk.doctor.finding import Finding, fail, ok, skip, warn
from kiosk.settings import Settings
from kiosk.web.address import NO_NETWORK, Address
from kiosk.web.link import STOPPED, ServerLink
from kiosk.web.messages import WebSnapshot
from kiosk.web.passes import new_code

LOOK_SECONDS = 0.05


def phones(settings: Settings) -> Finding:
    """Starts the real server, with nothing to show. It opens no port unless the operator has allowed it."""
    if not settings.phones:
        return skip("Turned off, so no port is open.")
    with closing(ServerLink(Address(settings.web_host, settings.web_port))) as link:
        link.publish(WebSnapshot(new_code(), [], {}, {}, {}, {}, {}), {})
        while not any(status := link.status):  # the link gives up on a silent server
            time.sleep(LOOK_SECONDS)
    if status == STOPPED:
        return fail("The web server will not start.", "Run the installer again: it needs python3-aiohttp.")
    if status.problem.startswith(NO_NETWORK):
        return warn(
            f"Phones cannot connect: {status.problem}.", "Join the pub's network, and check `web_host`."
        )
    if status.problem:
        return fail(f"Phones cannot connect: {status.problem}.", "Stop that program, or change `web_port`.")
    if status.url.startswith("http://127."):
        return warn(f"Only this machine can reach {status.url}.", 'Set `web_host` to "0.0.0.0".')
    return ok(f"Phones at {status.url}, and a television at {status.url}/tv.")
