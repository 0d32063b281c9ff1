"""Writing the page as a static site, on which Python runs in the browser under Pyodide."""

import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import mdtree
from mdtree.errors import MdtreeError, require_extra
from mdtree.files.writing import write_atomically
from mdtree.playground.bytecode import compile_site
from mdtree.playground.site_files import page_files, start_json
from mdtree.playground.source import TEMPLATE, editable_files
from mdtree.playground.tables import Json

VERSIONS = {"pyodide": "314.0.8", "@viz-js/viz": "3.31.0"}  # the same as in .ci/js/package.json
PUBLIC = {
    "pyodide": f"https://cdn.jsdelivr.net/pyodide/v{VERSIONS['pyodide']}/full/pyodide.mjs",
    "viz": f"https://cdn.jsdelivr.net/npm/@viz-js/viz@{VERSIONS['@viz-js/viz']}/dist/viz.js",
}
COPIED = {"pyodide": "./lib/pyodide.mjs", "viz": "./lib/viz.js"}
PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"


def export(folder: Path, table: Json | None, algorithm: str, node_modules: Path | None) -> None:
    """Write the site. With `node_modules`, it holds its own copies of Pyodide and Graphviz."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "mdtree.zip").exists():
        raise MdtreeError(f"{folder} holds other files; export to a new or an empty folder")
    files = page_files() | (library_files(node_modules) if node_modules else {})
    files["start.json"] = start_json(table, algorithm, COPIED if node_modules else PUBLIC)
    sources = editable_files(own="") | {"mine.py": TEMPLATE}
    texts = {name: {"text": path.read_text(encoding="utf-8")} for name, path in sources.items()}
    files["source.json"] = json.dumps(texts).encode()  # the editor does not wait for Python
    files["mdtree.zip"] = python_archive()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, content)
    if node_modules:
        compile_site(folder, node_modules)


def python_archive() -> bytes:
    """Return a zip file of mdtree, the template, and the graphviz package, which writes the DOT."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mine.py", TEMPLATE.read_bytes())
        for package in (mdtree, require_extra("graphviz", "figures")):
            root = Path(package.__path__[0])
            patterns = ["**/*.py", "files/tables/*.csv", "explanation/formats/*.*"]
            for path in sorted({path for pattern in patterns for path in root.glob(pattern)}):
                archive.writestr(path.relative_to(root.parent).as_posix(), path.read_bytes())
    return buffer.getvalue()


def library_files(node_modules: Path) -> dict[str, bytes]:
    """Return the files of Pyodide and Graphviz that the site needs."""
    names = [*(f"pyodide/{name}" for name in PYODIDE_FILES.split()), "@viz-js/viz/dist/viz.js"]
    if missing := [name for name in names if not (node_modules / name).is_file()]:
        packages = " ".join(f"{name}@{version}" for name, version in VERSIONS.items())
        raise MdtreeError(f"there is no {node_modules / missing[0]}; run: npm install {packages}")
    return {f"lib/{Path(name).name}": (node_modules / name).read_bytes() for name in names}
