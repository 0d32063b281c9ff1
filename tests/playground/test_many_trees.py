"""What the page is told about a forest or AdaBoost, checked against the library's own."""

import shlex
from pathlib import Path
from random import Random

import pytest
from test_answers import SETTINGS, ask, example, is_inside, show

import mdtree
from mdtree.fitting.options import ALGORITHMS
from mdtree.playground.tables import dataset_of

TABLE = example("rings")
TRAINING, WHOLE = dataset_of(TABLE, TABLE["rows"][:60]), dataset_of(TABLE, TABLE["rows"])


@pytest.mark.parametrize("kind", ["forest", "adaboost"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_regions_and_the_errors_are_the_votes(kind, algorithm):
    model, random = getattr(mdtree, kind)(TRAINING, algorithm, 5), Random(2)
    [tree] = show(TABLE, algorithm=algorithm, ensemble=kind, trees=5)["trees"]
    answers = zip(model.predict(WHOLE), WHOLE.labels)
    assert tree["wrong"] == [i for i, (answer, label) in enumerate(answers) if answer != label]
    if len(model.trees) == 1:  # the first tree was perfect, and its own regions are drawn
        assert "vote" not in tree
        return
    points, misses = [(random.uniform(0, 10), random.uniform(0, 10)) for _ in range(100)], 0
    for (x, y), answer in zip(points, model.predict(points)):
        inside = [r for r in tree["vote"] if is_inside(r["outlines"][0], 100 * x, 1000 - 100 * y)]
        misses += [TABLE["classes"][region["label"]] for region in inside] != [answer]
    assert misses <= 4  # the vote is taken on a grid


def test_a_step_shows_the_rows_drawn_or_the_weights():
    drawn = mdtree.forest(TRAINING, "id3", 4).rounds[2]
    step = show(TABLE, ensemble="forest", trees=4, mode="step", step=2)["step"]
    assert list(step["weights"].values()) == [drawn.count(row) for row in range(60)]
    assert step["rows"] == sorted(set(drawn))
    assert f"never drawn: {min({*range(60)} - {*drawn}) + 1}," in step["notes"]
    boosted = mdtree.adaboost(TRAINING, "id3", 4)
    reply = show(TABLE, ensemble="adaboost", trees=4, mode="step", step=1)
    weights = reply["step"]["weights"].values()
    assert sum(w for w, wrong in zip(weights, boosted.rounds[0].wrong) if wrong) == pytest.approx(
        30
    )
    assert f">{boosted.says[1]:.4f}<" in reply["step"]["notes"]
    assert 1 - len(reply["trees"][0]["wrong"]) / 80 == boosted.first(2).accuracy(WHOLE)


def test_the_limit_and_an_early_stop_are_explained():
    assert "50" in show(TABLE, ensemble="forest", trees=51)["remark"]
    settings = {"algorithm": "lac2", "ensemble": "adaboost", "trees": 9, "mode": "step"}
    assert "so we stop" in show(example("table-3.1"), **settings)["step"]["notes"]


@pytest.mark.parametrize("kind", ["forest", "adaboost"])
def test_the_link_and_the_command_keep_the_ensemble(kind, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = SETTINGS | {"algorithm": "c45", "ensemble": kind, "trees": 3}
    reply = ask("take away", table=TABLE, settings=settings)
    assert ask("restore", link=reply["link"])["settings"] == settings
    Path(reply["files"][0][0]).write_text(reply["files"][0][1], encoding="utf-8")
    printed = cli(*shlex.split(reply["commands"][0])[1:])[1]
    assert printed.strip() == str(getattr(mdtree, kind)(TRAINING, "c45", 3))
