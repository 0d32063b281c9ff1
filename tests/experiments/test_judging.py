"""Judging one model on rows that it has not seen, with scikit-learn and SciPy as oracles."""

from statistics import fmean

import pytest

import mdtree
from mdtree.data.folds import folds
from mdtree.extensions.measures import students_t

PENGUINS = mdtree.read("penguins")


def test_the_measures_for_classes_are_scikit_learns():
    metrics = pytest.importorskip("sklearn.metrics")
    train, test = PENGUINS.split()
    tree = mdtree.fit(train, "cart", max_depth=1)  # which never predicts one of the species
    scores, pair = tree.evaluate(test), (test.labels, tree.predict(test))
    labels = list(train.schema.classes)
    matrix = [list(row.values()) for row in scores.confusion.values()]
    assert matrix == metrics.confusion_matrix(*pair, labels=labels).tolist()
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(*pair))
    theirs = metrics.precision_recall_fscore_support(*pair, labels=labels, zero_division=0)
    assert None in scores.precision.values()
    assert [share or 0 for share in scores.precision.values()] == pytest.approx(theirs[0])
    assert list(scores.recall.values()) == pytest.approx(theirs[1])


def test_the_measures_for_numbers_are_scikit_learns():
    metrics = pytest.importorskip("sklearn.metrics")
    train, test = mdtree.read("rent", regression=True).split(0.4)
    model = mdtree.gradient_boost(train, trees=5)
    scores, pair = model.evaluate(test), (test.labels, model.predict(test))
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(*pair))
    assert scores.r_squared == pytest.approx(metrics.r2_score(*pair))
    assert model.evaluate(test.take([0])).r_squared is None


def test_students_t_is_scipys():
    t = pytest.importorskip("scipy.stats").t
    for freedom in 1, 2, 4, 29, 1999:
        assert students_t(freedom) == pytest.approx(t.ppf(0.975, freedom), rel=1e-4)


def test_fit_scores_a_test_file(cli, tmp_path):
    rows = ["Overcast,Hot,High,False,P", "Overcast,Hot,High,True,N", "Rain,Hot,High,True,N"]
    (tmp_path / "test.csv").write_text(
        "\n".join(["Outlook,Temperature,Humidity,Windy,Class", *rows])
    )
    status, output, messages = cli("fit", "golf", "--test", tmp_path / "test.csv")
    assert (status, output) == (0, cli("fit", "golf")[1])
    assert messages.splitlines()[1:] == [
        "mdtree: on the test rows, accuracy 66.7%: 2 of 3 rows right",
        "actual \\ predicted  N  P  precision  recall",
        "N                   1  1     100.0%   50.0%",
        "P                   0  1      50.0%  100.0%",
    ]


@pytest.mark.parametrize("table, flags", [("iris", []), ("rent", ["--regression"])])
def test_fit_never_learns_from_the_rows_that_it_holds_out(cli, table, flags):
    train, test = mdtree.read(table, regression=bool(flags)).split(0.4, seed=3)
    tree = mdtree.fit(train, seed=3)
    _, output, messages = cli("fit", table, *flags, "--test-share", 0.4, "--seed", 3)
    assert output.strip() == str(tree) and messages.endswith(f"{tree.evaluate(test)}\n")


@pytest.mark.parametrize(
    "arguments",
    [
        "fit golf --test golf-test --test-share 0.5",
        "fit golf --test-share 0",
        "fit golf --test iris",
        "plot iris --folds 5 -o a.png",
        "plot iris --kind depth --folds 1 -o a.png",
    ],
)
def test_mistakes(cli, arguments):
    status, output, messages = cli(*arguments.split())
    assert (status, output, messages.count("\n")) == (2, "", 1)


def test_fit_never_saves_over_its_test_file(cli, tmp_path):
    (test := tmp_path / "test").write_text(
        "Outlook,Temperature,Humidity,Windy,Class\nRain,Hot,High,True,N"
    )
    assert "input" in cli("fit", "golf", "--test", test, "-o", test)[2]


def test_the_depth_plot_shows_the_means_over_the_folds():
    pytest.importorskip("matplotlib")
    from mdtree.show import plots

    iris, (_, [ax]) = mdtree.read("iris"), plots.new_figure()
    plots.plot_depth(ax, iris, folds=3)
    parts = [tuple(map(iris.take, fold)) for fold in folds(iris.labels, 3, seed=0)]
    for depth, shown in zip(*ax.lines[1].get_data()):
        scores = [mdtree.fit(train, max_depth=depth).accuracy(test) for train, test in parts]
        assert shown == pytest.approx(100 * fmean(scores))
