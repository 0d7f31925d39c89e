"""A static host for a built site, on loopback, which can fail or stall as a network does."""

import json
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/a/class/"
LOCK = "lite/static/pyodide/pyodide-lock.json"


class Host(ThreadingHTTPServer):
    """`failing` and `held` are patterns of addresses. `instead` has contents that replace files."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.folder = Path(folder)
        self.name = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.name}{SUB_PATH}"
        self.released = threading.Event()
        self.reset()

    def reset(self):
        self.released.set()
        self.released = threading.Event()
        self.failing = self.held = None
        self.instead = {}
        self.asked = {}  # the size of each file that was asked for

    def json(self, name):
        return json.loads((self.folder / name).read_bytes())

    def handle_error(self, request, address):
        """A page that closes drops its downloads."""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server, urlsplit(self.path).path.removeprefix(SUB_PATH)
        file = host.folder / name.lstrip("/")
        host.asked[name] = file.stat().st_size if file.is_file() else 0
        if host.held and re.search(host.held, name):
            host.released.wait(300)
        if not self.path.startswith(SUB_PATH) or (host.failing and re.search(host.failing, name)):
            self.send_error(503)
        elif name in host.instead:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(host.instead[name])
        else:
            self.path = f"/{name}"
            super().do_GET()

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *message):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.released.set()
            host.shutdown()
