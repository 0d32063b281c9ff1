"""Finding programs that are the same apart from their comments, layout and choice of names."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Mapping

from mdtree.classroom.assignments.definitions import variables
from mdtree.classroom.folder import checksum
from mdtree.classroom.grading.statements import statements
from mdtree.classroom.grading.stored import Assignment
from mdtree.classroom.marks.record import Result

SHORTEST = 150  # expressions and statements. Students may write shorter work alike by chance.
OUR_SOLUTION = "our solution"
SAME = "Apart from comments and names, the same as"


def fingerprint(assignment: Assignment, source: str) -> str:
    """Return a checksum of a student's own functions, or OUR_SOLUTION, or "" if they are short."""
    given = functions_in(assignment.solutions).keys() - {task.name for task in assignment.tasks}
    theirs, ours = (outline(text, given) for text in (source, assignment.solutions))
    if len(theirs) < SHORTEST:
        return ""
    return OUR_SOLUTION if theirs == ours else checksum(ascii(theirs).encode())


def functions_in(source: str) -> dict[str, ast.FunctionDef]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python would warn the teacher about the student's code
        return {s.name: s for _, s in statements(source) if isinstance(s, ast.FunctionDef)}


def outline(source: str, given: set[str]) -> list[str]:
    """Describe each piece of the functions that were not given, with numbers for chosen names.

    >>> outline("def double(n): return abs(2 * n)", given=set())
    ['Return', 'Call', 'abs', 'BinOp', '0x2', 'Mult', 'name 0']
    """
    functions = {name: each for name, each in functions_in(source).items() if name not in given}
    pieces = []
    for function in functions.values():
        body = function.body[bool(ast.get_docstring(function)) :]
        nodes = [node for statement in body for node in ast.walk(statement)]
        names = dict.fromkeys([*variables(function), *functions])
        chosen = {name: f"name {number}" for number, name in enumerate(names)}
        pieces += [describe(n, chosen) for n in nodes if not isinstance(n, ast.expr_context)]
    return pieces


def describe(node: ast.AST, chosen: Mapping[str, str]) -> str:
    if isinstance(node, ast.Name):
        return chosen.get(node.id, node.id)
    if isinstance(node, ast.Constant):  # Python refuses to write a huge integer in decimal
        return hex(node.value) if isinstance(node.value, int) else repr(node.value)
    return node.attr if isinstance(node, ast.Attribute) else type(node).__name__


def sameness_notes(results: Mapping[str, Result]) -> dict[str, str]:
    """Return a note for each student whose program is the same as another, by the student's id.

    The members of a group handed in the very same files, so they have not copied each other.
    """
    alike = defaultdict(list)
    for result in results.values():
        alike[result.fingerprint].append(result.submission)
    notes = {}
    for id, result in results.items():
        if result.fingerprint == OUR_SOLUTION:
            notes[id] = f"{SAME} {OUR_SOLUTION}."
        elif result.fingerprint:
            own = result.submission.paths
            if others := [s.student.id for s in alike[result.fingerprint] if s.paths != own]:
                notes[id] = f"{SAME} the work of {', '.join(others)}."
    return notes
