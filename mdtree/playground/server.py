"""Serving the page to a browser on this machine, and to nothing else."""

import secrets
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from mdtree.playground.answers import answer, start
from mdtree.playground.sharing import MOST_BYTES
from mdtree.playground.tables import Json

PAGE = Path(__file__).with_name("page")
CHECKING = PAGE.parents[1] / "classroom/worksheets/checking.js"  # judges a typed answer
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def page_files() -> dict[str, bytes]:
    """Return the name and the content of each file of the page."""
    paths = [*PAGE.iterdir(), CHECKING]
    return {path.name: path.read_bytes() for path in paths if path.suffix in TYPES}


class Server(ThreadingHTTPServer):
    """The playground on a loopback port. Port 0 stands for any port that is free.

    Other users of this machine can reach the port. So the user's own table is given only to a page
    that knows the random key in `address`.
    """

    def __init__(self, table: Json | None, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.table, self.key, self.files = table, secrets.token_urlsafe(12), page_files()
        self.address = f"http://127.0.0.1:{self.server_port}/" + (f"?{self.key}" if table else "")


class Handler(BaseHTTPRequestHandler):
    """One connection. It answers a GET with a file of the page, and a POST with `answer`."""

    server: Server
    protocol_version = "HTTP/1.1"  # which keeps the connection open during a drag
    disable_nagle_algorithm = True  # or a short reply would wait 40 ms

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        name = address.path[1:] or "index.html"
        if not self.is_own_page():
            self.send_error(403)
        elif name == "start.json":
            has_key = secrets.compare_digest(address.query.encode(), self.server.key.encode())
            self.reply(start(self.server.table if has_key else None), "application/json")
        elif name in self.server.files:
            self.reply(self.server.files[name], TYPES[Path(name).suffix])
        else:
            self.send_error(404)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self.is_own_page() or self.headers.get_content_type() != "application/json":
            self.send_error(403)
        elif self.path != "/answer" or not length.isdecimal() or int(length) > MOST_BYTES:
            self.send_error(400)
        else:
            self.reply(answer(self.rfile.read(int(length))).encode(), "application/json")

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
