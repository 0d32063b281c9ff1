"""The one function that answers the page, whether it runs behind a server or in the browser."""

from mdtree.errors import MdtreeError
from mdtree.fitting.options import imported
from mdtree.playground.growing import setups_of
from mdtree.playground.tables import Json, require_small
from mdtree.playground.tabs import Tab
from mdtree.show.palette import colour, marker, tint

# The function that answers each question. In a browser, Python must compile each module that it
# imports. So we import a function only when it is needed, and the first tree appears sooner.
QUESTIONS = {
    "show": "playground.answers.show",
    "diagrams": "playground.answers.diagrams",
    "example": "playground.opening.example",
    "columns": "playground.opening.column_names",
    "upload": "playground.opening.upload",
    "hold": "playground.tables.rows_to_hold_out",
    "cell": "playground.tables.typed_cell",
    "texts": "playground.tables.cell_texts",
    "restore": "playground.links.read_link",
    "take away": "playground.downloads.take_away",
    "notes": "playground.downloads.notes",
}
TABS = {  # the class for each `mode` of the page
    "play": "playground.tabs.Play",
    "step": "playground.steps.Steps",
    "try": "playground.trial.Trial",
    "code": "playground.tracing.ReadTheCode",
}
MANY_TREES = "playground.ensembles.ManyTrees"  # the class for Play and Step, with an ensemble


def answer(question: str, **details: object) -> Json:
    """Return the answer to one of the QUESTIONS, from the copy of mdtree that is in `sys.modules`.

    >>> answer("hold", labels=[0, 0, 0, 0, 1, 1, 1, 1])
    {'held': [0, 6]}
    """
    return dict(imported(QUESTIONS[question])(**details))


def show(table: Json, settings: Json, lesson: Json) -> Json:
    """Return all that the page draws: each class's style, each tree, and the current step."""
    require_small(table)
    ranks = table["styles"]
    styles = [{"colour": colour(r), "tint": tint(colour(r)), "marker": marker(r)} for r in ranks]
    reply: Json = {"styles": styles, "trees": [], "remark": remark(table)}
    try:
        for tab in tabs_of(table, settings, lesson):
            reply["trees"].append(tab.tree_json())
            reply |= tab.lesson_json() | {"slice": tab.view.slice_text()}
    except MdtreeError as error:
        reply |= {"trees": [], "remark": str(error)}
    return reply


def diagrams(table: Json, settings: Json, lesson: Json) -> Json:
    """Return the diagram of each tree. It takes longer than the regions, so it comes later."""
    return {"diagrams": [tab.diagram_json() for tab in tabs_of(table, settings, lesson)]}


def tabs_of(table: Json, settings: Json, lesson: Json) -> list[Tab]:
    """Return what the chosen tab shows of each algorithm. Only Play can have a second one."""
    mode = settings["mode"]
    has_many_trees = settings.get("ensemble") and mode in ("play", "step")
    kind = imported(MANY_TREES if has_many_trees else TABS[mode])
    setups = setups_of(table, settings, with_second=mode == "play")
    return [kind(setup, settings, lesson) for setup in setups]


def remark(table: Json) -> str:
    """Return what is unusual about the training rows, if anything is."""
    rows = {number: row for number, row in enumerate(table["rows"], 1) if not row["held"]}
    if not rows:
        return "there are no training rows yet; add some, of at least two classes"
    if len({row["label"] for row in rows.values()}) == 1:
        return "every training row is of one class, so the tree is one leaf; add another class"
    first: dict[object, int] = {}
    for number, row in rows.items():
        twin = first.setdefault(tuple(row["cells"]), number)
        if rows[twin]["label"] != row["label"]:
            return f"rows {twin} and {number} coincide but differ in class; no test separates them"
    return ""
