"""Network cameras on loopback, which send what a test gives them."""

import base64
import itertools
import re
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress

import cv2
import numpy as np

STALL, DROP = "stall", "drop"


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def counting(size=(64, 48), start=0):
    """Endless pictures, whose blue counts them in steps of 8."""
    for number in itertools.count(start):
        yield jpeg(np.full((size[1], size[0], 3), (number * 8 % 256, 90, 160), np.uint8))


class Server(socketserver.ThreadingTCPServer):
    """`script(n)` gives the JPEGs for the nth viewer, from 0. STALL or DROP among them does that."""

    daemon_threads = True

    def __init__(self, handler, script, fps, options):
        super().__init__(("127.0.0.1", 0), handler)
        self.script, self.fps, self.options = script, fps, options
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.viewers, self.stopping = itertools.count(), threading.Event()

    def pictures(self):
        for picture in self.script(next(self.viewers)):
            if picture == STALL:
                self.stopping.wait()
            if picture == DROP or self.stopping.wait(-time.monotonic() % (1 / self.fps)):
                return
            yield picture


@contextmanager
def serving(handler, script, fps=30, **options):
    with Server(handler, script, fps, options) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(ConnectionError):
            self.converse()

    def next_request(self):
        return b"".join(itertools.takewhile(bytes.strip, self.rfile)).decode()

    def is_let_in(self, request):
        login = self.server.options.get("login")
        return not login or base64.b64encode(login.encode()).decode() in request


class Mjpeg(Handler):
    """Serves /video. Options: `login`, `lengths` (of parts), `boundary`, and `pace` (of its own clock)."""

    def converse(self):
        request, options, send = self.next_request(), self.server.options, self.wfile.write
        if not self.is_let_in(request):
            return send(b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n')
        if request.startswith("GET / "):
            return send(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<html>")
        if not request.startswith("GET /video"):
            return send(b"HTTP/1.0 404 No\r\n\r\n")
        kind = f"multipart/x-mixed-replace; boundary={options.get('boundary', 'frame')}"
        send(f"HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n".encode())
        for picture in self.server.pictures():
            head = "--frame\r\nContent-Type: image/jpeg\r\n"
            if options.get("lengths", True):
                head += f"Content-Length: {len(picture)}\r\n"
            if "pace" in options:
                head += f"X-Timestamp: {time.monotonic() * options['pace']:.6f}\r\n"
            send(f"{head}\r\n".encode() + picture + b"\r\n")
        return None


class Rtsp(Handler):
    """Sends small JPEGs over RTP, inside the RTSP connection. Options: `login`."""

    DESCRIPTION = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:1\r\n"

    def converse(self):
        while request := self.next_request():
            verb, head = request.split()[0], f"CSeq: {re.search(r'CSeq: ([0-9]+)', request)[1]}\r\n"
            if not self.is_let_in(request):
                self.wfile.write(
                    f'RTSP/1.0 401 No\r\n{head}WWW-Authenticate: Basic realm="c"\r\n\r\n'.encode()
                )
                continue
            body = self.DESCRIPTION if verb == "DESCRIBE" else ""
            if verb == "SETUP":
                head += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
            head += f"Session: 1\r\nContent-Length: {len(body)}\r\n"
            self.wfile.write(f"RTSP/1.0 200 OK\r\n{head}\r\n{body}".encode())
            if verb == "PLAY":
                for number, picture in enumerate(self.server.pictures()):
                    packet = struct.pack(">BBHII", 0x80, 0x80 | 26, number, number * 3000, 1) + _payload(
                        picture
                    )
                    self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
                return


def _payload(picture):
    """One whole 4:2:0 JPEG as RFC 2435 packs it: its size, its two tables, and its scan."""
    height, width = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR).shape[:2]
    tables = b"".join(re.findall(rb"\xff\xdb\x00\x43.(.{64})", picture, re.DOTALL))
    scan = picture[picture.index(b"\xff\xda") + 14 : -2]
    return struct.pack(">IBBBBHH", 0, 1, 255, width // 8, height // 8, 0, len(tables)) + tables + scan
