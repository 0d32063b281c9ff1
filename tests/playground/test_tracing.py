"""The debugger of "Read the code", checked against the trees and the source that it shows."""

import inspect
import json

import pytest
from test_answers import SETTINGS, example, show, upload

import mdtree
from mdtree.fitting.options import ALGORITHMS
from mdtree.playground import tracing
from mdtree.playground.answers import tabs_of


def walk(table, moves, **settings):
    """Yield the stop after each move, from the page's first stop, until the tree is finished."""
    stop = {"at": 0}
    for move in ["node", *moves]:
        stop = show(table, {"at": stop["at"], "move": move}, mode="code", **settings)["code"]
        if not stop["frames"]:
            return
        yield stop


def variables(stop):
    return dict(stop["frames"][-1]["variables"])


def test_the_real_source_and_values_are_shown():
    golf = example("golf")
    stops = walk(golf, ["equation"] * 9, box=None)
    stop = next(stop for stop in stops if stop["frames"][-1]["function"] == "entropy")
    frame = stop["frames"][-1]
    assert frame["source"] == inspect.getsource(mdtree.equations()["2.8"]).splitlines()
    assert "2.8" in frame["equations"] and variables(stop)["counts"] == "(5, 9)"
    stay, over, out = (
        show(golf, {"at": stop["at"], "move": move}, mode="code", box=None)["code"]
        for move in ("stay", "over", "out")
    )
    assert stay == stop and variables(over)["result"] == "0.9403"
    assert len(out["frames"]) < len(stop["frames"])


def test_the_obvious_button_shows_quinlans_gains_and_then_the_choice():
    _, *scored, choice = walk(example("golf"), ["candidate"] * 5, box=None)
    gains = {stop["test"]["text"]: round(stop["test"]["score"], 3) for stop in scored}
    assert gains == {"Outlook": 0.247, "Temperature": 0.029, "Humidity": 0.152, "Windy": 0.048}
    assert {stop["best"]["text"] for stop in scored} == {"Outlook"}
    assert {stop["frames"][-1]["file"] for stop in scored} == {"mdtree/algorithms/id3.py"}
    assert (choice["test"]["text"], choice["reason"]) == ("Outlook", "it has the highest score")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_choice_is_the_trees_own_and_is_drawn(algorithm):
    table = example("table-3.1")
    [steps] = tabs_of(table, SETTINGS | {"algorithm": algorithm, "mode": "step"}, {})
    winners = [steps.recorder.steps[path].choice.winner for path in steps.paths]
    _, *choices = walk(table, ["choice"] * 20, algorithm=algorithm)
    scores = [stop["test"] and stop["test"]["score"] for stop in choices]
    assert scores == [winner and winner.score for winner in winners]
    assert len(list(walk(table, ["node"] * 20, algorithm=algorithm))) == len(winners)
    stepped = next(s for s in walk(table, ["over"] * 12, algorithm=algorithm) if s["reason"])
    assert stepped == choices[0] and {"x", "y", "outline"} & {*stepped["test"]}
    *_, second = walk(
        table, [*["candidate"] * (9 if algorithm == "lac1" else 1), "over"], algorithm=algorithm
    )
    assert all({"x", "y", "outline"} & {*second[part]} for part in ("test", "best"))


def test_a_list_of_candidates_shows_its_winner():
    *_, choice = walk(example("table-3.1"), ["choice"], algorithm="je")
    assert variables(choice)["on_pairs"].startswith(
        f"56 candidates, best first: {choice['test']['text']}"
    )


def test_a_construction_is_drawn_as_it_is_made():
    stops = list(walk(example("table-3.1"), ["equation"] * 12, algorithm="lac2"))
    kinds = [[mark["kind"] for mark in stop["marks"]] for stop in stops]
    assert kinds[:3] == [[], [], ["means"]]
    assert stops[-1]["marks"][-1]["points"] == [pytest.approx([1.482, 2.027], abs=1e-3)]


def test_a_wide_table_can_be_followed_and_a_slow_move_is_refused(monkeypatch):
    rows = [
        [(row * row + 7 * row * a) % 23 for a in range(14)] + ["ab"[row % 2]] for row in range(20)
    ]
    lines = [[*"ABCDEFGHIJKLMN", "class"], *rows]
    table = upload("\n".join(",".join(map(str, line)) for line in lines))["table"]
    assert list(walk(table, ["choice"], box=None))[1]["reason"]
    monkeypatch.setattr(tracing, "MOST_SECONDS", 0)
    assert show(table, mode="code", box=None)["code"]["isTooSlow"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_stop_can_be_shown(algorithm, monkeypatch):
    """Python 3.12 changed which variables a frame has, so .ci/run also runs this under 3.14."""
    visits = {}

    class Visitor(tracing.Debugger):
        def visit(self, frame, kind, extra):
            # A loop passes the same stop with values of the same kinds, so we draw it only once.
            kinds = tuple(map(type, [*frame.f_locals.values(), *extra.values()]))
            if (place := (frame.f_code, frame.f_lineno, kind, kinds)) not in visits:
                visits[place] = self.snapshot(frame, kind, extra)

    monkeypatch.setattr(tracing, "Debugger", Visitor)
    text = "X,Y,Z,class\n1,1,a,p\n2,5,b,p\n3,2,a,p\n4,4,?,q\n5,3,b,q\n6,?,b,q\n2,3,a,p\n7,7,a,q"
    reply = show(upload(text)["table"], {"move": "into"}, mode="code", algorithm=algorithm)
    assert reply["code"]["frames"] == [] and len(visits) > 150
    for stop in json.loads(json.dumps(list(visits.values()), allow_nan=False)):
        frame = stop["frames"][-1]
        assert frame["line"] - frame["first"] in range(len(frame["source"]))
