"""What the server lets a request do with code, and how a learner's mistakes are put into words."""

import json

import pytest
from test_answers import SETTINGS, ask, example

from mdtree.playground import server, source
from mdtree.playground.live import LiveCode
from mdtree.playground.server import Server


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "own_algorithm", "")  # so that it is put back afterwards
    (tmp_path / "mine.py").write_bytes(source.TEMPLATE.read_bytes())
    return tmp_path / "mine.py"


def question(algorithm, mode="play", name="show"):
    settings = SETTINGS | {"algorithm": algorithm, "mode": mode}
    return json.dumps(
        {"question": name, "table": example("table-3.1"), "settings": settings, "lesson": {}}
    )


def test_a_request_cannot_name_a_file_or_use_an_algorithm_without_the_key(mine):
    code = LiveCode(str(mine))
    assert json.loads(code.answer(question("mine")))["trees"]
    assert "trees" not in json.loads(code.answer(question("mine"), may_run_own=False))
    assert "no algorithm" in json.loads(code.answer(question(f"{mine}:Mine")))["remark"]


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("                mean =", "               mean =", "the spaces at the start"),
        ("len(values)", "0", "divides by zero"),
        ("sample.varying", "sample.varied", "something that it does not have"),
        ("Threshold(attribute, mean)", "Threshold(mean)", "wrong number of values"),
        ("len(values)", "__import__('sys').exit()", "failed at this line"),
    ],
)
def test_a_mistake_is_put_at_its_line(mine, old, new, words):
    code, text = LiveCode(str(mine)), mine.read_text("utf-8")
    mine.write_text(text.replace(old, new), "utf-8")
    code.follow()
    for _ in range(2):  # a file that failed to load must not be left half made
        reply = json.loads(code.answer(question("mine")))
        assert reply["place"] == ["mine.py", text[: text.index(old)].count("\n") + 1]
        assert words in reply["error"]


def test_a_syntax_error_is_shown_at_once_though_the_tree_does_not_need_its_file(mine):
    code, name = LiveCode(str(mine)), "mdtree/algorithms/nlac.py"
    code.texts = code.texts | {"mine.py": b"unfinished ("}  # this one may wait until it is chosen
    assert json.loads(code.answer(question("id3")))["trees"]
    code.texts, code.modules = code.texts | {name: b"x = 1\n  y = 2\n"}, {}
    for _ in range(2):
        assert json.loads(code.answer(question("id3")))["place"] == [name, 2]


def test_a_mistake_that_shows_later_does_not_send_the_learner_to_another_file(mine):
    code = LiveCode(str(mine))
    mine.write_text(mine.read_text("utf-8").replace("yield self", "return 3 #"), "utf-8")
    code.follow()
    reply = json.loads(code.answer(question("mine")))
    assert "what your code returned" in reply["error"] and "place" not in reply


def test_step_lists_only_the_tests_that_the_learners_code_tried(mine):
    text = mine.read_text("utf-8").replace(
        "Threshold(attribute, mean)", "Threshold(0, 1, (mean, 2))"
    )
    mine.write_text(text.replace("Threshold", "Quadrant"), "utf-8")
    step = json.loads(LiveCode(str(mine)).answer(question("mine", "step")))["step"]
    assert [test["y"] for test in step["candidates"]] == [2, 2] and not step["thinned"]


def test_a_second_server_cannot_share_a_port():
    with Server(None, 0) as first, pytest.raises(OSError):
        Server(None, first.server_port)


def test_the_regions_do_not_wait_for_graphviz(monkeypatch):
    with Server(None, 0) as served:

        def render(dot, format):
            return b"busy" if served.code.lock.locked() else b"free"

        monkeypatch.setattr(server, "render", render)
        reply = served.reply_to("/answer", question("id3", name="diagrams"), has_key=False)
    assert reply["diagrams"][0]["svg"] == "free"


@pytest.mark.parametrize("place", ["algorithm", "second", "criterion", "prune", "ensemble"])
def test_no_part_of_a_request_or_a_link_is_run(place, tmp_path):
    (tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    given = {place: f"{tmp_path / 'code.py'}:Mine"}
    settings = (
        SETTINGS
        | {"trees": 2}
        | (given if place in [*SETTINGS, "ensemble"] else {"options": given})
    )
    table = example("table-3.1")
    assert not ask("show", table=table, settings=settings, lesson={})["trees"]
    ask("restore", link=ask("take away", table=table, settings=settings)["link"])
    assert not (tmp_path / "ran").exists()
