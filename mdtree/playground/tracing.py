"""A small debugger, which shows the real source of an algorithm as it runs.

It keeps nothing between requests. For each move it grows the tree again under `sys.settrace`,
numbers the stops as they pass, and ends at the right one. The same rows give the same numbers.
"""

import inspect
import sys
from time import monotonic
from types import FrameType
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.fitting.job import Job
from mdtree.playground.search import Search
from mdtree.playground.source import file_of
from mdtree.playground.tables import Json
from mdtree.playground.tabs import Play
from mdtree.playground.variables import equations_of, frame_json
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.grow import grow
from mdtree.tree.judge import Judge

MOST_SECONDS = 10  # for one move
TOO_SLOW = {"frames": [], "isTooSlow": True}
# Nearly all the lines run while a test is scored. So each scoring is given this many numbers for
# its stops, and we need not follow its lines unless the move may end among them.
STOPS_IN_A_SCORING = 10**7
SCORING = Judge.try_split.__code__


class Stopped(BaseException):
    """The signal that ends the run, with the reply. A learner's `except Exception` lets it by."""


class ReadTheCode(Play):
    """The tab that follows the running code. Its `lesson` has a stop `at` and a `move` from it."""

    def lesson_json(self) -> Json:
        return {"code": self.next_stop(self.lesson.get("at", 0), self.lesson.get("move", "node"))}

    def next_stop(self, at: int, move: str) -> Json:
        """Return the calls in progress after a move, or none if the tree is finished by then."""
        try:  # with a watcher of its own, the real tree can be told from those of cross-validation
            job = self.setup.job(watch=lambda _: None, shortcuts=False)
        except MdtreeError:  # the tree itself was grown, so only the plain code is past the limits
            return {"at": at, **TOO_SLOW}
        debugger, earlier_tracer = Debugger(self, job, at, move), sys.gettrace()
        sys.settrace(debugger.on_call)
        try:
            job.learn()
        except Stopped as stop:
            return dict(stop.args[0])
        finally:
            sys.settrace(earlier_tracer)
        return {"at": debugger.count + 1, "frames": []}


class Debugger:
    """A tracer that runs to stop number `at`, and then makes one move, such as "over" or "into".

    There is a stop before each line. There is also one when a test is scored, when the choice is
    made, and when an equation returns its value.
    """

    def __init__(self, tab: Play, job: Job, at: int, move: str) -> None:
        self.tab, self.job, self.at, self.move = tab, job, at, move
        self.count = self.end_of_scoring = 0
        self.depth = self.line = 0  # of stop number `at`
        self.deadline = monotonic() + MOST_SECONDS
        self.search, self.is_searching = Search(job.training), False
        self.next_kind = "line"  # of the next stop before a line
        self.skipped: FrameType | None = None  # a call inside which we follow nothing

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        """Follow a call only if it is to one of the functions that we show."""
        if self.skipped or not is_shown(frame):
            return None
        code = frame.f_code
        if code is SCORING:
            self.begin_scoring(frame)
        elif code is grow.__code__:
            sample, _, _, watch, *_ = arguments(frame)
            if watch is self.job.watch:
                self.search, self.is_searching = Search(sample), False
            else:  # this tree is grown only to decide about the real one, as in cross-validation
                self.skipped = frame
        elif code.co_name in ("find_best_test", "candidates") and not self.is_searching:
            self.is_searching, self.next_kind = True, "node"
        elif equations_of(code):
            self.next_kind = "equation"
        return self.on_event

    def begin_scoring(self, frame: FrameType) -> None:
        """Take the test in hand, and skip its scoring unless the move may end inside."""
        _, test, _, construction, *_ = arguments(frame)
        self.search.hold(test, construction)
        self.end_of_scoring = self.count + STOPS_IN_A_SCORING
        starts_inside = self.count < self.at < self.end_of_scoring
        if not (starts_inside or self.count >= self.at and self.move in ("into", "equation")):
            self.skipped = frame

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        """Count each stop, and end the run at the one that the move leads to."""
        if monotonic() > self.deadline:
            raise Stopped({"at": self.at + 1, **TOO_SLOW})
        if event == "return":
            self.skipped = None
            if kind := self.kind_of_return(frame, value):
                is_scoring = frame.f_code is SCORING
                self.count = self.end_of_scoring if is_scoring else self.count + 1
                self.visit(frame, kind, {"result": value})
        elif event == "line" and not self.skipped:
            kind, self.next_kind = self.next_kind, "line"
            self.count += 1
            self.visit(frame, kind, {})
        return self.on_event

    def kind_of_return(self, frame: FrameType, value: Any) -> str:
        """Note what a function hands over, and return the kind of stop that this is, if any."""
        code = frame.f_code
        self.search.build(code, value)
        if isinstance(value, Choice) and frame.f_back and frame.f_back.f_code is grow.__code__:
            self.search.choose(value)
            return "choice"
        if isinstance(value, Candidate) and self.is_searching and not self.search.choice:
            # A score is final when it is yielded, or when `candidates` has it from the judge.
            is_final = bool(code.co_flags & inspect.CO_GENERATOR)
            if code is SCORING:
                is_final = calls(frame)[-2].f_code.co_name.endswith("candidates")
            if is_final and self.search.add(value):
                return "candidate"
        return "return" if code is SCORING or equations_of(code) else ""

    def visit(self, frame: FrameType, kind: str, extra: Json) -> None:
        """End the run if this stop is the end of the move."""
        if self.count == self.at:
            place = shown_calls(frame, kind)
            self.depth, self.line = len(place), place[-1].f_lineno
        if self.count >= self.at and self.has_arrived(frame, kind):
            raise Stopped(self.snapshot(frame, kind, extra))

    def has_arrived(self, frame: FrameType, kind: str) -> bool:
        """Return whether a stop that is not before number `at` is the end of the move."""
        if self.count == self.at:
            return self.move == "stay"
        if self.move in ("over", "out"):
            depth, has_moved = len(calls(frame)), frame.f_lineno != self.line or kind != "line"
            return depth < self.depth or self.move == "over" and depth == self.depth and has_moved
        return self.move in ("into", "stay", kind) or (self.move, kind) == ("candidate", "choice")

    def snapshot(self, frame: FrameType, kind: str, extra: Json) -> Json:
        """Return each call in progress, with the node's rows and its search so far."""
        frames, schema = shown_calls(frame, kind), self.job.training.schema
        shown = [frame_json(call, extra if call is frame else {}, schema) for call in frames]
        is_growing = any(call.f_code is grow.__code__ for call in frames)
        search = self.search if is_growing else Search(self.job.training)
        stop = {"at": self.count, "frames": shown, "rows": self.tab.setup.rows_of(search.sample)}
        return stop | search.json(self.tab.view)


def arguments(frame: FrameType) -> list[Any]:
    """Return the values that a call was given, in order."""
    return [frame.f_locals[name] for name in inspect.getargs(frame.f_code).args]


def is_shown(frame: FrameType) -> bool:
    """Return whether a call is to a named function in the code that learns a tree."""
    return bool(file_of(frame.f_code.co_filename)) and not frame.f_code.co_name.startswith("<")


def calls(frame: FrameType | None) -> list[FrameType]:
    """Return the calls in progress that we show, with the outermost first."""
    return [] if frame is None else calls(frame.f_back) + [frame] * is_shown(frame)


def shown_calls(frame: FrameType, kind: str) -> list[FrameType]:
    """Return the calls to show at a stop. A scored test is shown at the line that asked for it."""
    return calls(frame)[:-1] if kind == "candidate" and frame.f_code is SCORING else calls(frame)
