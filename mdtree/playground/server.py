"""Serving the page to a browser on this machine, and to nothing else."""

import json
import secrets
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from urllib.parse import urlsplit

from mdtree.errors import MdtreeError
from mdtree.playground.links import MOST_BYTES
from mdtree.playground.live import LiveCode
from mdtree.playground.site_files import TYPES, page_files, start_json
from mdtree.playground.source import MINE, TEMPLATE
from mdtree.playground.tables import Json
from mdtree.show.render import render

POSTED = ["/answer", "/changes", "/source", "/stop"]
DRAWING = Lock()  # pygraphviz cannot draw in two threads at once


class Server(ThreadingHTTPServer):
    """The playground on a loopback port. Port 0 stands for any port that is free.

    Other users of this machine can reach the port. So the user's own table and algorithm are given
    only to a page that knows the random key in `address`.
    """

    allow_reuse_address = sys.platform != "win32"  # there it lets two servers share one port

    def __init__(self, table: Json | None, port: int, algorithm: str = "id3") -> None:
        self.code = LiveCode(own=algorithm if ".py" in algorithm else "")
        self.code.keep_original()
        first = MINE if self.code.own else algorithm
        self.own_start, self.public_start = start_json(table, first), start_json()
        self.key, self.files = secrets.token_urlsafe(12), page_files()
        super().__init__(("127.0.0.1", port), Handler)
        is_private = table or algorithm != "id3"
        self.address = f"http://127.0.0.1:{self.server_port}/" + f"?{self.key}" * bool(is_private)

    def is_key(self, text: str) -> bool:
        """Return whether a page has given the key."""
        return secrets.compare_digest(text.encode(), self.key.encode())

    def reply_to(self, path: str, request: bytes, has_key: bool) -> Json:
        """Return the answer to a question, or else some news of the source. No file is written."""
        if path == "/answer":
            return with_pictures(json.loads(self.code.answer(request, may_run_own=has_key)))
        if path == "/stop":
            self.code.stop()
        self.code.follow()
        if path == "/source":
            return self.sources(has_key)
        return {"version": self.code.version, "changed": self.code.changed()}

    def sources(self, has_key: bool) -> Json:
        """Return the text and the path of each file that the page may show."""
        files = {"mine.py": {"text": TEMPLATE.read_text(encoding="utf-8")}}
        for name, file in self.code.files.items():
            if has_key or name.startswith("mdtree/"):
                text = self.code.texts[name].decode(errors="replace")
                files[name] = {"text": text, "path": str(file)}
        return files


def with_pictures(reply: Json) -> Json:
    """Draw a reply's diagrams, if Graphviz is here. Other questions are answered meanwhile."""
    for diagram in reply.get("diagrams", []):
        with suppress(MdtreeError), DRAWING:
            diagram["svg"] = render(diagram["dot"], "svg").decode()
    return reply


class Handler(BaseHTTPRequestHandler):
    """One connection. It answers a GET with a file of the page, and a POST with JSON."""

    server: Server
    protocol_version = "HTTP/1.1"  # which keeps the connection open during a drag
    disable_nagle_algorithm = True  # or a short reply would wait 40 ms

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        name = address.path[1:] or "index.html"
        if not self.is_own_page():
            self.send_error(403)
        elif name == "start.json":
            has_key = self.server.is_key(address.query)
            first = self.server.own_start if has_key else self.server.public_start
            self.reply(first, "application/json")
        elif name in self.server.files:
            self.reply(self.server.files[name], TYPES[Path(name).suffix])
        else:
            self.send_error(404)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self.is_own_page() or self.headers.get_content_type() != "application/json":
            self.send_error(403)
        elif self.path not in POSTED or not length.isdecimal() or int(length) > MOST_BYTES:
            self.send_error(400)
        else:
            has_key = self.server.is_key(self.headers.get("Key", ""))
            reply = self.server.reply_to(self.path, self.rfile.read(int(length)), has_key)
            self.reply(json.dumps(reply).encode(), "application/json")

    def is_own_page(self) -> bool:
        """Return whether a request names this server, and does not come from another site."""
        host, port = self.headers.get("Host"), self.server.server_port
        is_here = host in (f"127.0.0.1:{port}", f"localhost:{port}")
        return is_here and self.headers.get("Origin") in (None, f"http://{host}")

    def reply(self, content: bytes, kind: str) -> None:
        """Send the content, and forbid other sites to load it or to put it in a frame."""
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(content)

    def handle(self) -> None:
        with suppress(ConnectionError):  # the learner has closed the page
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Print nothing, because a drag makes many requests a second."""
