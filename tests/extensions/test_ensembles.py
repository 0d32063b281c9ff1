"""Forests and AdaBoost, and what every ensemble can do: save, explain, plot, and the commands."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from math import log
from pathlib import Path
from statistics import fmean

import pytest

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.experiments.learners import learners_of
from mdtree.explanation.wording import list_text
from mdtree.fitting.options import ALGORITHMS

IRIS, GOLF, RENT = mdtree.read("iris"), mdtree.read("golf"), mdtree.read("rent", regression=True)
FIXTURES = Path(__file__).parent.parent / "fixtures"
MODELS = {
    "regression": (RENT, lambda: mdtree.fit(RENT, max_depth=2)),
    "forest": (GOLF, lambda: mdtree.forest(GOLF, trees=3)),
    "regression-forest": (RENT, lambda: mdtree.forest(RENT, trees=2, max_depth=1)),
    "adaboost": (GOLF, lambda: mdtree.adaboost(GOLF, trees=3)),
    "boosting": (RENT, lambda: mdtree.gradient_boost(RENT, 2, rate=0.5, max_depth=1)),
}


class Median(mdtree.Algorithm):
    """A user's algorithm, which pays no attention to `sample.varying`."""

    def candidates(self, sample):
        for attribute, column in enumerate(sample.columns):
            split = mdtree.Threshold(attribute, sorted(column)[(len(column) - 1) // 2])
            yield self.judge.try_split(split, sample)


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, Median()])
def test_a_node_sees_only_the_attributes_that_were_drawn(algorithm):
    rows = [[i, i % 2, i % 3, i % 5] for i in range(1, 61)]  # the first attribute would always win
    data = Dataset(rows, [i > 30 and i % 2 + i % 3 + i % 5 > 2 for i in range(1, 61)])

    def uses_the_first(attributes):
        forest = mdtree.forest(data, algorithm, 8, attributes=attributes, max_depth=1)
        return [tree.importances()["x1"] > 0 for tree in forest.trees]

    assert sum(uses_the_first("all")) >= 7 > sum(uses_the_first(2)) > 0


def test_each_tree_is_grown_on_its_draw_and_judges_the_other_rows():
    forest = mdtree.forest(IRIS, trees=6, attributes="all", max_depth=2)
    for tree, drawn in zip(forest.trees, forest.rounds, strict=True):
        assert len(set(drawn)) < len(drawn) == len(IRIS)
        assert tree == mdtree.fit(IRIS.take(drawn), "cart", max_depth=2)
    shares, right = [tree.predict_proba(IRIS) for tree in forest.trees], []
    for i, label in enumerate(IRIS.labels):
        means = {c: fmean(tree[i][c] for tree in shares) for c in IRIS.schema.classes}
        assert forest.predict_proba([IRIS.rows[i]]) == [pytest.approx(means)]
        if fair := [tree[i] for tree, drawn in zip(shares, forest.rounds) if i not in drawn]:
            right.append(label == max(means, key=lambda c: round(sum(s[c] for s in fair), 9)))
    assert forest.out_of_bag == fmean(right) < 1


def test_a_regression_forest_averages():
    forest = mdtree.forest(RENT, trees=5)
    each = [tree.predict(RENT) for tree in forest.trees]
    assert forest.predict(RENT) == pytest.approx(list(map(fmean, zip(*each))))


def test_the_seed_fixes_a_forest():
    forest = mdtree.forest(IRIS, trees=4, seed=3)
    with ThreadPoolExecutor(2) as executor:
        assert mdtree.forest(IRIS, trees=4, seed=3, executor=executor) == forest
    assert mdtree.forest(IRIS, trees=4, seed=3, shortcuts=False) == forest
    assert mdtree.forest(IRIS, trees=2, seed=3) == forest.first(2)
    assert mdtree.forest(IRIS, trees=4, seed=4) != forest


def test_a_row_of_weight_0_is_never_drawn():
    forest = mdtree.forest(RENT, trees=5, weights=[1, 1, 0, 2, 1, 0])
    assert forest.data.labels == [400, 500, 900, 1000]
    assert max(forest.predict([[80]])) <= 1000


@pytest.mark.parametrize("name, depth", [("iris", 1), ("wine", 1), ("wine", 2)])
def test_adaboost_is_scikit_learns(name, depth):
    x, y = getattr(pytest.importorskip("sklearn.datasets"), f"load_{name}")(return_X_y=True)
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.tree import DecisionTreeClassifier

    stump = DecisionTreeClassifier(max_depth=depth)
    theirs = AdaBoostClassifier(stump, n_estimators=10, random_state=0).fit(x, y)
    ours = mdtree.adaboost(Dataset(x, y), trees=10, max_depth=depth)
    assert ours.says == pytest.approx(theirs.estimator_weights_)
    assert ours.stages(x) == [list(stage) for stage in theirs.staged_predict(x)]


def test_adaboost_stops_at_a_perfect_tree_or_a_guess():
    assert mdtree.adaboost(mdtree.read("xor"), max_depth=2).says == [1]
    with pytest.raises(MdtreeError, match="no better than guessing; raise max_depth"):
        mdtree.adaboost(mdtree.read("xor"))
    assert mdtree.adaboost(Dataset([[1]] * 4, list("NNNP"))).says == pytest.approx([log(3)])


@pytest.mark.parametrize("name", MODELS)
def test_saving_and_the_stored_files(name, tmp_path):
    data, model = MODELS[name][0], MODELS[name][1]()
    model.save(tmp_path / "m.json")
    for copy in mdtree.load(tmp_path / "m.json"), pickle.loads(pickle.dumps(model)):
        assert (copy, str(copy), copy.predict(data)) == (model, str(model), model.predict(data))

    # From Python 3.12, `sum` rounds differently, so a stored number's last digit may not be ours.
    fixture = FIXTURES / f"version-3-{name}.json"
    stored = mdtree.load(fixture)
    assert stored.predict(data) == pytest.approx(model.predict(data))
    assert list(map(str, getattr(stored, "trees", []))) == list(
        map(str, getattr(model, "trees", []))
    )
    assert str(stored) == str(model)
    stored.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(fixture.read_text())


@pytest.mark.parametrize(
    "change",
    [
        {"trees": []},
        {"trees": [1]},
        {"ensemble": {"kind": "adaboost", "says": [1]}},
        {"classes": []},
    ],
)
def test_a_damaged_ensemble_is_refused(change, tmp_path):
    saved = json.loads((FIXTURES / "version-3-adaboost.json").read_text())
    (tmp_path / "m.json").write_text(json.dumps(saved | change))
    with pytest.raises(MdtreeError, match="is damaged"):
        mdtree.load(tmp_path / "m.json")


def test_the_working_gives_the_numbers():
    def lines(model):
        return [" ".join(line.split()) for line in model.explain().text().splitlines()]

    boosted = lines(mdtree.adaboost(Dataset([[1], [2], [3], [4], [5]], list("NNPPN")), trees=2))
    assert {"ε = 0.2", "α = ln((1 - 0.2)/0.2) + ln(2 - 1) = 1.3863"} <= set(boosted)
    assert "ε = 0.125 + 0.125 = 0.2500" in boosted
    assert {"1 N 0.2 0.125", "5 N 0.2 yes 0.5"} <= set(boosted)
    assert {"6 1400 800 600 300 950", "6 1400 950 450 450 1175"} <= set(
        lines(MODELS["boosting"][1]())
    )
    forest = mdtree.forest(RENT, trees=1)
    assert f"2 500 {forest.rounds[0].count(1)}" in lines(forest)
    never_drawn = list_text(row + 1 for row in range(6) if row not in forest.rounds[0])
    assert f"never drawn: {never_drawn}." in " ".join(lines(forest))


def test_the_working_keeps_the_rows_numbers_and_lists_every_class():
    data = Dataset([[1], [2], [3], [4], [5], [6]], list("NNNPPN"))
    text = mdtree.adaboost(data, trees=1, weights=[0, 2, 1, 1, 3, 1]).explain().text()
    assert "wrong on these rows: 6." in text
    assert {"2 2 2 N", "6 N 0.125 yes 0.5"} <= {" ".join(s.split()) for s in text.splitlines()}
    text = " ".join(mdtree.adaboost(IRIS, trees=1).explain().text().split())
    assert "virginica 0.006667 yes 0.01333" in text
    assert "= 4. Then we divide every weight by their new total, 2." in text


def test_boosting_keeps_the_depth_that_an_algorithm_was_given():
    def depth(algorithm, **options):
        return mdtree.adaboost(IRIS, algorithm, 1, **options).trees[0].depth

    deep = mdtree.ID3(max_depth=3)
    assert [depth("id3"), depth(deep), depth(deep, max_depth=1)] == [1, 3, 1]
    assert depth("id3", max_depth=None) > 3
    _, boosted = learners_of([mdtree.CART(max_depth=1)], {"boost": 2}, 0)
    assert (boosted.name, boosted.learn(RENT).decision_count) == ("cart max_depth=1 boost=2", 2)


def test_an_ensemble_sends_the_user_to_its_trees():
    forest = mdtree.forest(GOLF, trees=1)
    for name in "rules", "draw", "depth", "root":
        with pytest.raises(AttributeError, match=rf"as in \.trees\[0\]\.{name}"):
            getattr(forest, name)
    with pytest.raises(AttributeError, match="'Forest' object has no attribute 'says'"):
        _ = forest.says


def test_the_plots_show_the_models_answers():
    pytest.importorskip("matplotlib")
    from mdtree.show import plots

    _, (steps, curve, vote, values) = plots.new_figure(4)
    with pytest.raises(MdtreeError, match="use plot_vote"):
        plots.plot_regions(vote, MODELS["forest"][1](), GOLF)
    with pytest.raises(MdtreeError, match="is for an ensemble"):
        plots.plot_trees(curve, mdtree.fit(GOLF), GOLF)
    plots.plot_values(steps, mdtree.fit(RENT, max_depth=1), RENT)
    assert {(x <= 50, y) for x, y in steps.lines[0].get_xydata()} == {(True, 500), (False, 1100)}
    plots.plot_trees(curve, boosted := MODELS["boosting"][1](), RENT.take([5]))
    assert list(curve.lines[0].get_ydata()) == [boosted.first(n).rmse(RENT) for n in (1, 2)]
    assert list(curve.lines[1].get_ydata()) == [450, 225]
    table = mdtree.read("table-3.1")
    plots.plot_vote(vote, ensemble := mdtree.adaboost(table, trees=3), table)
    first = next(each for each in vote.collections if getattr(each, "filled", False)).get_paths()[0]
    assert list(first.contains_points(table.rows)) == [c == "0" for c in ensemble.predict(table)]
    plane = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [5, 7, 5, 7], regression=True)
    plots.plot_values(values, mdtree.fit(plane), plane)
    grid = values.collections[-1].get_array()
    assert (set(grid[0]), set(grid[-1])) == ({5}, {7})


def test_the_commands(cli, tmp_path):
    path = tmp_path / "m.json"
    status, output, _ = cli("fit", "iris", "--forest", 4, "--seed", 2, "--jobs", 2, "-o", path)
    assert (status, output) == (0, f"{mdtree.forest(IRIS, trees=4, seed=2)}\n")
    assert cli("predict", path, "iris")[1].split() == mdtree.load(path).predict(IRIS)
    assert "holds an ensemble" in cli("draw", path, "-o", tmp_path / "m.svg")[2]
    cli("fit", "rent", "--regression", "--boost", 1, "--rate", 0.5, "--max-depth", 1, "-o", path)
    _, output, messages = cli("predict", path, "rent")
    assert output.split() == ["650.0"] * 3 + ["950.0"] * 3
    assert "root mean squared error 221.736 on 6 rows" in messages
    assert "Tree 2" in cli("explain", "golf", "--adaboost", 5, "-a", "id3", "--rounds", 2)[1]


@pytest.mark.parametrize(
    "command, message",
    [
        ("fit iris --forest 0", "from 1 to 10000"),
        ("fit iris --forest 5 --attributes 9", "from 1 to 4"),
        ("fit iris --forest 10000 -a nlac --width all --degree 5", "ask for at most"),
        ("fit rent --regression --criterion gini", "criterion does not apply"),
        ("fit rent --regression --criterion gini --boost 2", "criterion does not apply"),
        ("fit iris --rate 0.5", "only with --boost"),
        ("fit iris --forest 5 --format rules", "for one tree"),
        ("explain iris --rounds 2", "only with --forest"),
        ("plot iris --kind trees -o x.png", "needs an ensemble"),
        ("plot rent --regression --kind depth -o x.png", "--kind regions"),
    ],
)
def test_a_mistake_is_one_line(cli, command, message):
    status, output, messages = cli(*command.split())
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert message in messages
