"""Comparing algorithms, the experiments of chapter 6, and the simulated scans."""

import csv
import io
import select
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from statistics import mean, stdev

import pytest

import mdtree
from mdtree.experiments import Comparison, chapter6, compare
from mdtree.experiments.results import Trial
from mdtree.experiments.simulator import simulated_data
from mdtree.experiments.trials import divisions
from mdtree.maths.eddy_current import array_probe_features, rpc_features

IRIS = mdtree.read("iris")


def untimed(comparison):
    return [trial._replace(seconds=0) for trial in comparison.trials]


def test_each_trial_is_a_fit_on_the_shared_split():
    comparison = compare(IRIS, ["id3", "lac1"], repeats=3, seed=4)
    splits = divisions(IRIS, 3, None, None, seed=4)
    for trial in comparison.trials:
        train, test = map(IRIS.take, splits[trial.split - 1])
        tree = mdtree.fit(train, trial.algorithm)
        assert trial.errors == round(75 * (1 - tree.accuracy(test)))
        assert trial[4:6] == (tree.decision_count, tree.fallback_count)
    errors = [trial.errors for trial in comparison.trials[1::2]]
    assert comparison.summary["lac1"]["errors"] == pytest.approx((mean(errors), stdev(errors)))


def test_the_thesiss_splits():
    data = chapter6.two_irises()
    splits = divisions(data, 20, None, None, seed=0)
    assert splits[:10] == divisions(data, None, None, None, seed=0)
    assert not any(other in splits for other in divisions(data, 20, None, None, seed=1))
    for train, test in splits:
        assert sorted(train + test) == list(range(100))
        assert Counter(data.take(test).labels) == {"versicolor": 25, "virginica": 25}


def test_folds_test_every_row_once_in_each_repeat():
    splits = divisions(IRIS, 2, None, 4, seed=0)
    assert sorted(row for _, test in splits for row in test) == sorted([*range(150)] * 2)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_gets_the_same_numbers(pool):
    told, plan = [], {"folds": 3, "prune": "reduced-error"}
    with pool(2) as executor:
        spread = compare(
            IRIS, ["je", "nlac"], executor=executor, progress=lambda *n: told.append(n), **plan
        )
    assert untimed(spread) == untimed(compare(IRIS, ["je", "nlac"], **plan))
    assert told == [(done, 6) for done in range(1, 7)]


def test_an_option_goes_where_it_applies():
    both = compare(IRIS, ["id3", "lac2"], repeats=2, angle_step=45)
    assert untimed(both)[0::2] == untimed(compare(IRIS, "id3", repeats=2))
    alone = compare(IRIS, mdtree.LAC2(angle_step=45), repeats=2)
    assert [trial[1:] for trial in untimed(both)[1::2]] == [trial[1:] for trial in untimed(alone)]
    assert list(alone.summary) == ["lac2 angle_step=45"]


def test_differences_are_paired_and_have_nadeau_and_bengios_interval():
    comparison = compare(IRIS, ["id3", "lac2"], repeats=10, test_share=0.2)
    wrong = [trial.percent_wrong for trial in comparison.trials]
    paired = [second - first for first, second in zip(wrong[::2], wrong[1::2])]
    margin = 2.2622 * stdev(paired) * (1 / 10 + 30 / 120) ** 0.5  # t is from the tables
    low, high = mean(paired) - margin, mean(paired) + margin
    assert margin > 0 and list(comparison.differences) == ["lac2"]
    assert comparison.differences["lac2"] == pytest.approx((mean(paired), low, high), abs=1e-3)
    assert str(comparison).endswith(f"{mean(paired):+.1f}  {low:+.1f} to {high:+.1f}")
    row = list(csv.DictReader(io.StringIO(comparison.to_csv())))[1]
    assert float(row["difference_low"]) == pytest.approx(low, abs=1e-3)
    assert compare(IRIS, ["id3", "lac2"], repeats=1).differences["lac2"].low is None


def test_ensembles_are_those_that_their_own_functions_grow():
    comparison = compare(IRIS, forest=3, attributes=1, adaboost=4, repeats=1, seed=2)
    train, test = map(IRIS.take, divisions(IRIS, 1, None, None, seed=2)[0])
    models = {
        "cart": mdtree.fit(train, "cart", seed=2),
        "cart forest=3": mdtree.forest(train, trees=3, attributes=1, seed=2),
        "cart adaboost=4": mdtree.adaboost(train, trees=4, seed=2),
    }
    assert [(t.algorithm, t.errors, t.decision_nodes) for t in comparison.trials] == [
        (name, round(75 * (1 - model.accuracy(test))), model.decision_count)
        for name, model in models.items()
    ]


def test_regression_is_compared_by_rmse(cli):
    data = mdtree.read("rent", regression=True)
    train, test = map(data.take, divisions(data, 1, None, None, seed=0)[0])
    arguments = "rent --regression --boost 5 --rate 0.5 --repeats 1 --format csv"
    single, boosted = csv.DictReader(io.StringIO(cli("compare", *arguments.split())[1]))
    rmse = mdtree.gradient_boost(train, 5, rate=0.5).rmse(test)
    assert "errors" not in boosted and float(boosted["rmse"]) == pytest.approx(rmse)
    assert float(boosted["difference"]) == pytest.approx(rmse - float(single["rmse"]), abs=1e-3)


def test_a_small_rmse_keeps_its_digits_when_the_first_trial_is_perfect():
    trials = [Trial("cart", n, 3, None, 1, 0, 0.1, 3, rmse) for n, rmse in [(1, 0), (2, 0.004)]]
    assert "0.00200 ± 0.00283" in str(Comparison(trials))


@pytest.mark.parametrize(
    "options", [{"algorithms": ["id3", mdtree.NLAC(width="all", degree=10)]}, {"forest": 10_001}]
)
def test_a_learner_past_its_limits_is_refused_before_any_trial(options):
    told = []
    with pytest.raises(mdtree.MdtreeError, match="would take hours|number of trees"):
        compare(IRIS, progress=lambda *n: told.append(n), **options)
    assert told == []


def test_no_tree_is_grown_only_to_check_the_limits():
    roots = []

    class Counting(mdtree.ID3):
        def chooser(self, training):
            roots.append(training)
            return super().chooser(training)

    compare(IRIS, Counting(), forest=2, adaboost=2, repeats=1)
    assert len(roots) == 1 + 2 + 2


@pytest.mark.skipif(sys.platform == "win32", reason="cannot wait on a pipe")
def test_the_workers_end_when_the_command_is_killed(tmp_path):
    """The command's output closes only when every worker, which shares it, has ended."""
    (tmp_path / "slow.py").write_text(
        "import os, time, mdtree\n"
        "class Slow(mdtree.ID3):\n"
        "    def candidates(self, sample):\n"
        "        os.write(1, b'.')\n"
        "        time.sleep(60)\n"
    )
    arguments = ["compare", "golf", "-a", f"{tmp_path / 'slow.py'}:Slow", "--jobs", "2"]
    command, root = [sys.executable, "-m", "mdtree", *arguments], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout.read(1) + process.stdout.read(1) == b".."
        process.kill()
        assert select.select([process.stdout], [], [], 30)[0] and process.stdout.read() == b""


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("-a id3,je --angle-step 15", "angle_step does not apply to id3, je"),
        ("-a id3 -a ID3", "twice"),
        ("-a lac", "did you mean"),
        ("--folds 5 --test-share 0.2", "not both"),
        ("--folds 151", "150 rows"),
        ("--test-share 1", "between 0 and 1"),
        ("--repeats 0", "repeats"),
        ("--repeats 1000000", "repeats"),
        ("--rate 0.5", "rate does not apply"),
        ("--boost 5", "--regression"),
        ("--forest 0", "number of trees"),
        ("--jobs 0", "--jobs"),
        ("-o chart.gif", ".svg"),
        ("-o nowhere/a.csv", "folder"),
        ("-o a.csv --format csv", "--format"),
    ],
)
def test_mistakes(cli, arguments, message):
    status, output, messages = cli("compare", "iris", *arguments.split())
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert message in messages


def test_csv_on_the_command_line(cli):
    _, output, _ = cli("compare", "iris", "-a", "id3,je", "--jobs", 2, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(output)))
    summary = compare(IRIS, ["id3", "je"]).summary
    assert [row["algorithm"] for row in rows] == ["id3", "je"]
    for row in rows:
        printed = float(row["errors"]), float(row["errors_sd"])
        assert printed == pytest.approx(summary[row["algorithm"]]["errors"], abs=1e-4)


def test_the_bars_are_the_means(tmp_path):
    pytest.importorskip("matplotlib")
    comparison = compare(IRIS, ["id3", "je"], repeats=1)
    bars = comparison.plot().axes[0].patches
    assert [bar.get_width() for bar in bars] == [trial.errors for trial in comparison.trials]
    comparison.save(tmp_path / "chart.PNG")
    assert (tmp_path / "chart.PNG").read_bytes().startswith(b"\x89PNG")


def test_the_page_has_todays_figures_for_the_thesiss_five():
    page = (Path(__file__).parents[2] / "docs" / "experiments.md").read_text(encoding="utf-8")
    comparison = compare(chapter6.two_irises(), chapter6.PUBLISHED["errors"], repeats=chapter6.MANY)
    errors, nodes, _ = chapter6.tables(comparison).values()
    assert errors in page, "run: make experiments"
    assert nodes in page, "run: make experiments"


@pytest.mark.parametrize("features", [array_probe_features, rpc_features])
def test_features_ignore_a_steady_offset(features):
    assert features([11, 15, 10, 8], [-1, 2, -2, -3]) == features([1, 5, 0, -2], [2, 5, 1, 0])


def test_a_ratio_with_no_horizontal_voltage_is_unknown():
    data = mdtree.Dataset([array_probe_features([0, 3, 0], [1, 1, 1])], ["defect"])
    assert data.rows == [(3, 90, None, 2)]


@pytest.mark.parametrize("probe, sizes", [("array", (27, 73)), ("rpc", (22, 115))])
def test_the_simulator(probe, sizes):
    data = simulated_data(probe)
    assert (data.labels.count("defect"), data.labels.count("non-defect")) == sizes
    assert data.rows == simulated_data(probe).rows != simulated_data(probe, seed=1).rows
