"""`python -m kiosk.web.server HOST PORT`, with the kiosk's socket as standard input."""

import asyncio
import logging
import os
import socket
import sys
from collections import Counter
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from kiosk.web.address import NO_NETWORK, Address, reachable, why_not_open
from kiosk.web.messages import LONGEST_LINE, STATUS_SECONDS, ServerStatus
from kiosk.web.server.limits import HttpConnection
from kiosk.web.server.relay import Relay
from kiosk.web.server.routes import application

NICENESS = 5  # however busy the phones keep it, the camera and the screen come first


async def run(address: Address) -> None:
    kiosk = socket.socket(fileno=sys.stdin.fileno())
    reader, writer = await asyncio.open_connection(sock=kiosk, limit=LONGEST_LINE)
    relay = Relay(writer)
    tasks = [asyncio.create_task(relay.listen(reader)), asyncio.create_task(_serve(relay, address))]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    with suppress(ConnectionError):
        done.pop().result()


async def _serve(relay: Relay, address: Address) -> None:
    """Opens the port, trying until it can, and keeps the kiosk told how that stands."""
    await relay.ready.wait()
    runner = web.AppRunner(application(relay))
    await runner.setup()
    assert runner.server
    connect = partial(HttpConnection, runner.server, Counter())
    loop, server = asyncio.get_running_loop(), None
    while True:
        try:
            server = server or await loop.create_server(connect, sock=socket.create_server(address))
        except OSError as error:
            status = ServerStatus(problem=why_not_open(address, error))
        else:
            bound = Address(*server.sockets[0].getsockname())
            found = reachable(bound)
            status = ServerStatus(found.url if found else "", "" if found else NO_NETWORK, bound.port)
        relay.tell("status", status)
        await asyncio.sleep(STATUS_SECONDS)


def _our_fault(record: logging.LogRecord) -> bool:
    """A malformed request is not logged: its text may hold a pass, and anybody could fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


if __name__ == "__main__":
    os.nice(NICENESS)
    logging.getLogger("aiohttp.server").addFilter(_our_fault)
    asyncio.run(run(Address(sys.argv[1], int(sys.argv[2]))))
