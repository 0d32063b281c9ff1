"""What Python tells the page, checked against `fit`, `predict` and the command line."""

import http.client
import json
import re
import shlex
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from random import Random
from threading import Thread

import pytest

import mdtree
from mdtree.fitting.options import ALGORITHMS
from mdtree.playground.export import VERSIONS
from mdtree.playground.links import link_of
from mdtree.playground.live import LiveCode
from mdtree.playground.server import Server
from mdtree.playground.tables import dataset_of

ROOT = Path(__file__).parents[2]
CODE = LiveCode()
SETTINGS = {"algorithm": "id3", "second": "", "options": {}, "x": "X", "y": "Y"}
SETTINGS |= {"box": [0, 10, 0, 10], "planeOnly": False, "mode": "play", "step": 0}


def ask(question, **details):
    return json.loads(CODE.answer(json.dumps({"question": question, **details})))


def example(name):
    return ask("example", name=name)["table"]


def upload(text, flags=""):
    return ask("upload", name="mine", content=b64encode(text.encode()).decode(), flags=flags)


def show(table, lesson=None, **settings):
    return ask("show", table=table, settings=SETTINGS | settings, lesson=lesson or {})


def text_of(reply):
    return "\n".join(node["line"] for node in reply["trees"][0]["nodes"] if node["line"])


def is_inside(outline, x, y):
    """Apply the even-odd rule to an SVG path."""
    crossings = "H" in outline  # the frame around the whole plot
    for loop in re.findall(r"M([^HZ]*)Z", outline):
        points = [tuple(map(float, point.split())) for point in loop.split("L")]
        for (a, b), (c, d) in zip(points, points[1:] + points[:1]):
            crossings += (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b)
    return crossings % 2


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_regions_are_the_trees_predictions(algorithm):
    table, random = example("rings"), Random(1)
    tree = mdtree.fit(dataset_of(table, table["rows"][:60]), algorithm)
    nodes = show(table, algorithm=algorithm)["trees"][0]["nodes"]
    points = [(random.uniform(0, 10), random.uniform(0, 10)) for _ in range(200)]
    misses = 0
    for (x, y), predicted in zip(points, tree.predict(points)):
        here = "/"
        for node in nodes:
            is_child = node["path"].rstrip("/").rpartition("/")[0] + "/" == here
            if is_child and all(is_inside(o, 100 * x, 1000 - 100 * y) for o in node["outlines"]):
                here, label = node["path"], node["label"]
        misses += table["classes"][label] != predicted
    assert misses <= (algorithm in ("nlac", "omni"))  # a curve is drawn as short straight pieces


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("name", ["noisy", "golf-numeric"])
def test_every_step_can_be_shown_and_the_last_is_the_tree(name, algorithm):
    table = example(name)
    table["rows"] = table["rows"][:33]
    settings = {"algorithm": algorithm, "box": SETTINGS["box"] if name == "noisy" else None}
    settings["options"] = {} if algorithm in ("c45", "omni") else {"prune": "reduced-error"}
    count = show(table, mode="step", **settings)["step"]["count"]
    replies = [show(table, mode="step", step=i, **settings) for i in range(count)]
    assert all("<p>" in reply["step"]["notes"] for reply in replies[:-1])
    assert len(replies[0]["trees"][0]["nodes"]) <= 5
    assert text_of(replies[-1]) == text_of(show(table, **settings))


def test_a_text_that_leaves_branches_out_is_not_matched_to_the_wrong_nodes():
    rows = [f"{side},v{i},a" for side in "ppp?" for i in range(40)]
    rows += ["q,v0,b"] * 30 + ["q,v1,a"] * 3 + ["p,v0,a"] * 60
    table = upload("\n".join(["side,kind,class", *rows]), "--categorical kind")["table"]
    root, *others = show(table, box=None)["trees"][0]["nodes"]
    assert root["line"] == str(mdtree.fit(dataset_of(table, table["rows"])))
    assert "38 more branches" in root["line"] and not any("line" in node for node in others)


def test_candidates_and_constructions():
    table = example("table-3.1")
    steps = {name: show(table, mode="step", algorithm=name)["step"] for name in ALGORITHMS}
    assert [len(steps[name]["candidates"]) for name in ("je", "lac1", "lac2")] == [56, 16, 6]
    assert steps["lac2"]["marks"][-1]["points"] == [pytest.approx([1.482, 2.027], abs=1e-3)]
    large = example("diagonal")  # the short cuts leave most of these out
    xs, ys = ({row["cells"][i] for row in large["rows"][:60]} for i in (0, 1))
    for name, count in [("id3", len(xs) + len(ys) - 2), ("je", len(xs) * len(ys))]:
        assert len(show(large, mode="step", algorithm=name)["step"]["candidates"]) == count


def test_c45_speaks_of_its_charge_only_if_there_are_thresholds():
    for name, charge in [("golf", None), ("golf-numeric", "choosing a threshold")]:
        step = show(example(name), mode="step", algorithm="c45", box=None)["step"]
        assert step["chargedFor"] == charge


def test_a_learners_test_gets_quinlans_gain():
    trial = {"kind": "category", "names": ["Humidity"], "values": []}
    step = show(example("golf"), {"trial": trial}, mode="try", box=None)["step"]
    assert [round(step[who]["score"], 3) for who in ("mine", "theirs")] == [0.152, 0.247]


ARFF = "@relation r\n@attribute 'a b' {z,y}\n@attribute n real\n@attribute c {P,N}\n@data\n"


@pytest.mark.parametrize(
    "text, flags",
    [
        ("X,Y,c\n1,2,<b>\n2,?,no\n3,1,no\n0,0.5,<b>\n", ""),
        ("code,kind,Y\n1,a,1.5\n2,b,3\n3,a,2\n", "--categorical code --target kind"),
        ("joined,c\n2024-01-05,no\n2024-03-01 09:30,yes\n?,no\n2024-04-01,yes\n", ""),
        ("wait,code,c\n0:10,1,no\n1:30,2,yes\n30:00,1,yes\n", "--categorical code"),
        ("X,c\n5,1\n2,-1\n7,1\n1,-1\n", ""),
        ("size,c\nlow,a\nhigh,b\nmid,a\nhigh,b\n", "--ordered size=low,mid,high"),
        (ARFF + "y,1,N\nz,?,P\nz,2,N\n", ""),
    ],
)
def test_the_command_grows_the_pages_tree(text, flags, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table, settings = upload(text, flags)["table"], {"box": None, "options": {"max_depth": 1}}
    reply = ask("take away", table=table, settings=SETTINGS | settings)
    Path(reply["files"][0][0]).write_text(reply["files"][0][1], encoding="utf-8")
    Path("original").write_text(text)
    tree = text_of(show(table, **settings)) + "\n"
    assert cli(*shlex.split(reply["commands"][0])[1:])[1] == tree
    assert cli("fit", "original", "--max-depth", 1, *flags.split())[1] == tree


def test_a_negative_duration_is_downloaded_as_a_number():
    table = upload("wait,c\n-1 days +23:50:00,no\n0:20:00,yes\n")["table"]
    reply = ask("take away", table=table, settings=SETTINGS | {"box": None})
    assert reply["files"][0][1].splitlines()[1:] == ["-600.0,no", "1200.0,yes"]


def test_links():
    stored = (ROOT / "tests/fixtures/link-v1.txt").read_text().strip()
    restored = ask("restore", link=stored)
    assert text_of(show(restored["table"], **restored["settings"])).startswith("Y + 0.4872 X <=")
    assert ask("restore", link=ask("take away", **restored)["link"]) == restored
    dated = upload("joined,c\n2024-01-01,no\n2024-01-03,yes\n")["table"]
    shared = ask("restore", link=link_of(dated, SETTINGS | {"box": None}))
    assert text_of(show(shared["table"], box=None)).startswith("joined <= 2024-01-02:")
    assert "newer" in ask("restore", link="v2.abc")["error"]
    restored["table"]["rows"][0]["cells"][0] = "one"
    for link in [stored[:-3], stored[:40] + stored[44:], "x", link_of(**restored)]:
        assert "damaged" in ask("restore", link=link)["error"]


def test_plain_messages():
    table = example("table-3.1")
    first = table["rows"][0]
    for rows, words in [([], "no training rows"), ([first], "one class")]:
        assert words in show(table | {"rows": rows}, mode="step")["remark"]
    assert "1 and 2 coincide" in show(table | {"rows": [first, first | {"label": 1}]})["remark"]
    assert "max_depth must be" in show(table, options={"max_depth": -1})["remark"]
    assert "up to 2,000" in upload("x,class\n" + "1,a\n2,b\n" * 1001)["error"]
    assert "no example" in ask("example", name=str(ROOT / "mdtree/files/tables/golf"))["error"]


def test_the_server_answers_only_its_own_page():
    def fetch(path, body=None, **headers):
        connection = http.client.HTTPConnection(*server.server_address)
        headers = {"Content-Type": headers.pop("kind", "application/json"), **headers}
        connection.request("POST" if body else "GET", path, body, headers)
        with connection.getresponse() as response:
            return response.status, response.read()

    with Server(example("golf"), 0) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        question = '{"question": "example", "name": "xor"}'
        assert server.server_address[0] == "127.0.0.1"
        assert fetch("/answer", question)[0] == 200
        for headers in [{"Origin": "null"}, {"Host": "other.invalid"}, {"kind": "text/plain"}]:
            assert fetch("/answer", question, **headers)[0] == 403
        assert fetch("/../server.py")[0] == 404
        assert b"Sunny" in fetch(f"/start.json?{server.key}")[1]
        assert b"Sunny" not in fetch("/start.json")[1]
        server.shutdown()


def test_the_first_tree_does_not_wait_for_the_other_tabs():
    """A browser must compile each module that is imported before it can show anything."""
    question = {"question": "show", "table": example("rings"), "settings": SETTINGS, "lesson": {}}
    program = "import sys; from mdtree.playground.live import LiveCode; "
    program += "print(LiveCode().answer(input()), *sys.modules)"
    command = [sys.executable, "-c", program]
    printed = subprocess.check_output(command, input=json.dumps(question), text=True, cwd=ROOT)
    assert '"outlines"' in printed and "mdtree.playground.tabs" in printed
    for slow in ["explanation.node", "show.boxes", "algorithms.nlac", "classroom", "argparse"]:
        assert slow not in printed


def test_the_default_export_pins_the_versions_that_we_test(cli, tmp_path):
    tested = json.loads((ROOT / ".ci/js/package.json").read_text())["devDependencies"]
    assert VERSIONS.items() <= tested.items()
    assert cli("play", "--export", tmp_path / "site")[0] == 0
    libraries = json.loads((tmp_path / "site/start.json").read_text())["libraries"]
    assert all(version in url for version, url in zip(VERSIONS.values(), libraries.values()))
    assert "holds other files" in cli("play", "--export", tmp_path)[2]
    assert "npm install" in cli("play", "--export", tmp_path / "b", "--node-modules", tmp_path)[2]
