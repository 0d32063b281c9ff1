"""Saying in plain words what went wrong in a learner's code, and at which line."""

from collections.abc import Collection
from traceback import extract_tb, format_exception_only

from mdtree.playground.source import file_of
from mdtree.playground.tables import Json

MEANINGS: dict[type[BaseException], str] = {  # the first that fits is used
    IndentationError: "the spaces at the start of this line are wrong",
    SyntaxError: "Python cannot read this line",
    NameError: "this line uses a name that has no value; check its spelling",
    ImportError: "this line imports something that does not exist",
    AttributeError: "this line asks a value for something that it does not have",
    TypeError: "this line has the wrong kind of value, or the wrong number of values",
    ZeroDivisionError: "this line divides by zero",
    LookupError: "this line asks for an item that is not there",
    RecursionError: "a function calls itself without end",
    KeyboardInterrupt: "the code was stopped at this line; is there a loop that never ends?",
    BaseException: "the code failed at this line",
}


def mistake_json(error: BaseException, changed: Collection[str]) -> Json:
    """Return an error's words, and its place: the last line that ran in a changed file."""
    if type(error).__name__ == "MdtreeError":  # each copy of the package has its own such class
        return {"error": str(error)}
    if not changed:  # the page must still get an answer, so that the learner can go on
        return {"error": f"that question could not be answered ({error!r})"}
    lines = [(call.filename, call.lineno) for call in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((str(error.filename), error.lineno))
    places = [(file_of(file), line) for file, line in lines if file_of(file) in changed]
    details = format_exception_only(error)[-1].strip()
    if not places:
        return {"error": f"what your code returned or yielded cannot be used ({details})"}
    name, line = places[-1]
    meaning = next(words for kind, words in MEANINGS.items() if isinstance(error, kind))
    return {"error": f"line {line} of {name}: {meaning} ({details})", "place": [name, line]}
