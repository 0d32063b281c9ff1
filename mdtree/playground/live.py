"""Running the code as the learner has changed it, and beside it the code as it was.

When the source changes, we import the whole package afresh. So there can be two copies of its
modules. While a copy answers a question, its modules are the ones in `sys.modules`.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from threading import Lock, get_ident
from types import ModuleType

from mdtree.errors import MdtreeError
from mdtree.playground import source
from mdtree.playground.answers import answer
from mdtree.playground.mistakes import mistake_json
from mdtree.playground.source import MINE, ORIGINAL
from mdtree.playground.tables import Json

Modules = dict[str, ModuleType]
OURS = re.compile(r"mdtree\b|own_algorithm_")  # the names of the modules in a copy
GROW_A_TREE = ("show", "diagrams", "notes")  # the original code answers every other question


class LiveCode:
    """The code that answers the page. `own` names the learner's algorithm, as "mine.py:Mine"."""

    def __init__(self, own: str = "") -> None:
        self.own = source.own_algorithm = own
        self.files = source.editable_files(own)
        self.first_texts = self.texts = self.read()
        self.version = 0  # counts the times that the source has changed
        self.modules: Modules = {}  # of the changed copy
        self.lock = Lock()  # only one question is answered at a time
        self.thread: int | None = None  # the one that is running the learner's code

    def read(self) -> dict[str, bytes]:
        """Return the content of each file. An editor may remove a file for a moment as it saves."""
        texts = dict.fromkeys(self.files, b"")
        for name, path in self.files.items():
            with suppress(OSError):
                texts[name] = path.read_bytes()
        return texts

    def changed(self) -> list[str]:
        """Return the names of the files that differ from what they were at the start."""
        return [name for name, text in self.texts.items() if text != self.first_texts[name]]

    def keep_original(self) -> None:
        """Import the files that may change, so that the original copy need not read them later."""
        if not self.changed():
            for name in filter(lambda name: name.startswith("mdtree/"), self.files):
                import_module(name.removesuffix(".py").replace("/", "."))
            if self.own:
                source.algorithm_named(MINE)

    def follow(self) -> None:
        """Read the files again. If any has changed, the next question imports them all afresh."""
        texts = self.read()
        if texts != self.texts:
            # Python trusts its compiled copy of a file that has the same size and second.
            for name in filter(lambda name: texts[name] != self.texts[name], texts):
                with suppress(OSError):
                    Path(cache_from_source(str(self.files[name]))).unlink()
            self.texts, self.modules, self.version = texts, {}, self.version + 1

    def write(self, edits: str) -> None:
        """Write the text of each edited file, given as JSON, and restore the other files.

        Only the exported page calls this. Its files are in the memory of the learner's browser.
        """
        self.keep_original()
        edited = {name: text.encode() for name, text in json.loads(edits).items()}
        for name, path in self.files.items():
            if (text := edited.get(name, self.first_texts[name])) != self.texts[name]:
                path.write_bytes(text)
        self.follow()

    def answer(self, request: str | bytes, may_run_own: bool = True) -> str:
        """Return the answer to a request, or else an `error` in words. Both sides are JSON."""
        with self.lock:
            try:
                return json.dumps(self.reply_to(json.loads(request), may_run_own), allow_nan=False)
            except BaseException as error:  # a learner may even call exit()
                own_files = [name for name in self.files if not name.startswith("mdtree/")]
                suspects = self.changed() + own_files if self.thread else []
                return json.dumps(mistake_json(error, suspects))
            finally:
                self.thread = None

    def reply_to(self, question: Json, may_run_own: bool) -> Json:
        """Answer with the learner's code if the question grows a tree, and else with our own."""
        settings = question.get("settings", {})
        names = {settings.get("algorithm"), settings.get("second")}
        if self.own and MINE in names and not may_run_own:
            raise MdtreeError("open the whole address that mdtree play printed")
        is_changed = self.changed() or names & {MINE, ORIGINAL}
        if not is_changed or question["question"] not in GROW_A_TREE:
            return answer(**question)
        self.thread = get_ident()
        return self.changed_reply(question)

    def changed_reply(self, question: Json) -> Json:
        """Return the changed copy's reply. If asked, add the original's tree as the second."""
        settings = question["settings"]
        if is_beside := settings["second"] == ORIGINAL:
            settings["second"] = ""
        if not self.modules:  # this is the first question since the source changed
            self.check_syntax()
        with imported_into(self.modules) if self.changed() else nullcontext():
            vars(import_module(source.__name__))["own_algorithm"] = self.own  # in that copy too
            reply = answer(**question)
        for part in ("trees", "diagrams"):
            if is_beside and settings["mode"] == "play" and reply.get(part):
                reply[part] += answer(**question)[part]
        return reply

    def check_syntax(self) -> None:
        """Raise the SyntaxError of any changed file of the package, even one that is not in use."""
        for name in filter(lambda name: name.startswith("mdtree/"), self.changed()):
            compile(self.texts[name], self.files[name], "exec")

    def stop(self) -> None:
        """Interrupt the learner's code, as Ctrl-C would. The server calls this from a thread."""
        from ctypes import c_ulong, py_object, pythonapi

        if thread := self.thread:
            pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread), py_object(KeyboardInterrupt))


@contextmanager
def imported_into(modules: Modules) -> Iterator[None]:
    """Put a copy of the package in `sys.modules` for a while, and add to it what is imported."""
    original = take_modules()
    sys.modules.update(modules)
    try:
        yield
    finally:
        modules.update(take_modules())
        sys.modules.update(original)


def take_modules() -> Modules:
    """Remove the package's modules from `sys.modules`, and return them."""
    names = [name for name in list(sys.modules) if OURS.match(name)]
    return {name: sys.modules.pop(name) for name in names}
