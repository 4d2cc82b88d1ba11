"""Answers on a socket as systemd/stick.sh does, with a folder for the stick."""

import socketserver
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path


class StickHelper(socketserver.UnixStreamServer):
    """Set `refusal` for a stick that does not mount, and `goodbye` for how its release goes."""

    refusal = None
    goodbye = "released"
    mounted = False

    def finish_request(self, kiosk, _):
        if self.refusal is not None:
            kiosk.sendall(f"{self.refusal}\n".encode())
            return
        self.mounted = True
        kiosk.sendall(f"mounted {self.top}\n".encode())
        assert kiosk.recv(1) == b""
        self.mounted = False
        kiosk.sendall(f"{self.goodbye}\n".encode())


@contextmanager
def stick_helper():
    with tempfile.TemporaryDirectory() as scratch, StickHelper(f"{scratch}/socket", None) as helper:
        helper.top = Path(scratch, "stick")
        helper.top.mkdir()
        threading.Thread(target=helper.serve_forever, args=(0.01,)).start()
        try:
            yield helper
        finally:
            helper.shutdown()
