"""Compiling an exported site's Python ahead of time, which halves the wait for its first tree.

Bytecode suits only one version of Python. So Pyodide itself makes it, running under Node.js.
"""

import py_compile
import subprocess
import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from mdtree.fitting.options import imported
from mdtree.playground.answers import QUESTIONS, TABS

ALSO_NEEDED = ["playground.live.LiveCode", "shortcuts.id3.FastID3", "show.dot.dot_of"]
SCRIPT = """
const [address, site] = process.argv.slice(1);
import(address).then((module) => module.loadPyodide()).then((python) => {
  python.mountNodeFS("/site", site);
  python.unpackArchive(python.FS.readFile("/site/mdtree.zip"), "zip");
  python.pyimport("mdtree.playground.bytecode").add_bytecode();
});
"""


def compile_site(site: Path, node_modules: Path) -> None:
    """Add bytecode to a site's two zip files. Without Node.js, the site works but starts later."""
    address = (node_modules / "pyodide/pyodide.mjs").resolve().as_uri()
    with suppress(OSError):
        subprocess.run(["node", "-e", SCRIPT, address, site.resolve()], capture_output=True)


def add_bytecode() -> None:
    """Compile each module that the page needs, into its zip file. This runs under Pyodide."""
    for place in [*QUESTIONS.values(), *TABS.values(), *ALSO_NEEDED]:
        imported(place)
    files = {Path(getattr(module, "__file__", None) or "") for module in sys.modules.values()}
    library = next(Path(path) for path in sys.path if path.endswith(".zip"))
    with (
        ZipFile(library) as sources,
        ZipFile("/site/lib/python_stdlib.zip", "a", ZIP_DEFLATED) as archive,
    ):
        for file in sorted(file for file in files if library in file.parents):
            name = file.relative_to(library).as_posix()
            archive.write(compiled(sources.extract(name, "/tmp"), file), f"{name}c")
    with ZipFile("/site/mdtree.zip", "a", ZIP_DEFLATED) as archive:
        for name in archive.namelist():
            if Path(name).resolve() in files:
                archive.write(compiled(name, Path(name)), cache_from_source(name))


def compiled(source: str, name: Path) -> str:
    """Return the path of a file's bytecode. It has a hash of the source, so an edit outdates it."""
    mode = py_compile.PycInvalidationMode.CHECKED_HASH
    return str(py_compile.compile(source, "/tmp/compiled", str(name), True, invalidation_mode=mode))
