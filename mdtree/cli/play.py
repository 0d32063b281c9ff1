"""`mdtree play`: open the playground, or write it as a static site."""

import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from threading import Thread

from mdtree.cli.console import say
from mdtree.cli.data_options import add_data_arguments, given_data_flags, read_data
from mdtree.cli.results import print_result
from mdtree.errors import MdtreeError, require_number
from mdtree.playground.export import export
from mdtree.playground.server import Server
from mdtree.playground.tables import Json, table_of

EXAMPLE = """
mdtree play
mdtree play iris --no-browser --port 8000
mdtree play -a mine.py:Circles
mdtree play table-3.1 --export site
"""
USUAL_PORT = 8642  # the same each time, so that a link still works tomorrow


def add_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser, optional=True)
    first = "the algorithm to start on, or your own as FILE.py:CLASS (default: id3)"
    parser.add_argument("-a", "--algorithm", default="id3", metavar="NAME", help=first)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, metavar="N", help=f"(default: {USUAL_PORT}, if free)")
    parser.add_argument("--export", type=Path, metavar="DIR", help="write a static site instead")
    copy = "with --export: copy Pyodide and Graphviz from this node_modules into the site"
    parser.add_argument("--node-modules", type=Path, metavar="DIR", help=copy)


def run(args: Namespace) -> None:
    if args.node_modules and not args.export or args.export and args.port is not None:
        raise MdtreeError("--node-modules goes with --export, and --port does not")
    if args.export and ".py" in args.algorithm:
        raise MdtreeError("a site cannot hold your algorithm; paste it into the site's editor")
    if args.data is None and (flags := given_data_flags(args)):
        raise MdtreeError(f"{flags[0]} says how to read a table, so name a table too")
    table = None if args.data is None else table_of(read_data(args), Path(args.data).name)
    if args.export:
        export(args.export, table, args.algorithm, args.node_modules)
        say(f"wrote {args.export}; put it on any web host" + ", with your table" * bool(table))
        return
    with listening(table, args.port, args.algorithm) as server, suppress(KeyboardInterrupt):
        print_result(server.address)
        say("the playground is at that address; press Ctrl-C to stop it")
        if not args.no_browser:  # in a thread, because some browsers do not return until closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def listening(table: Json | None, port: int | None, algorithm: str) -> Server:
    """Return a server on the user's port. With none, use the usual port, or else any free one."""
    require_number("--port", port or 0, 0, 65535, whole=True)
    try:
        return Server(table, USUAL_PORT if port is None else port, algorithm)
    except OSError as error:
        if port is not None:
            raise MdtreeError(f"cannot use port {port}: {error.strerror}; try another") from error
        return Server(table, 0, algorithm)
