"""The exported playground and a worksheet in Firefox. The other browser tests use Chromium."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from assignment_tools import gradebook
from by_hand import Student

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
PREFERENCES = """
// Firefox would otherwise look up its maker's servers as it starts.
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
// It would also start processes, and optimize WebAssembly, that these short tests never use.
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("javascript.options.wasm_optimizingjit", false);
"""
HELPERS = """
  const $ = (selector) => document.querySelector(selector);
  const until = async (test) => {
    while (!test()) await new Promise((resolve) => setTimeout(resolve, 30));
    return test();
  };
  const fill = (field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
"""


class Tab:
    """One tab, driven by WebDriver BiDi. Playwright can only drive a Firefox of its own."""

    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def run(self, script):
        """Run some JavaScript, which may use `await` and the HELPERS, and return its value."""
        code, target = f"(async () => {{ {HELPERS} {script} }})()", {"context": self.context}
        outcome = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    client = pytest.importorskip("websockets.sync.client")
    profile = tmp_path_factory.mktemp("profile")
    (profile / "user.js").write_text(PREFERENCES)
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(
                found for line in firefox.stderr if (found := re.search(r"ws://\S+", line))
            )
            with client.connect(f"{address[0]}/session", proxy=None, open_timeout=60) as socket:
                yield Tab(socket)
        finally:
            firefox.terminate()


def test_the_exported_page_grows_a_tree_and_follows_an_edit(tab, site):
    tab.goto(site)
    before = tab.run("return until(() => $('#tree-0 .outline')?.textContent)")
    after = tab.run("""
      await (await import("./editor.js")).openEditor("mdtree/algorithms/id3.py");
      const tree = () => $("#tree-0 .outline")?.textContent;
      const before = tree();
      fill($("#text"), $("#text").value.replace("midpoint(low, high))", "low)"));
      $("#run").click();
      return until(() => tree() !== before && tree());
    """)
    assert "X <= 2.25:" in before and "X <= 1.5:" in after


def test_a_worksheet_is_filled_in_and_marked(tab, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id,name\njd,Jane Doe\n")
    assert (
        cli(*["worksheet", "id3", "--roster", "roster.csv", "--format", "html,md", "-o", "week"])[0]
        == 0
    )
    student = Student(next(Path("week/students").glob("*.md")).read_text("utf-8"), None)
    tab.goto(Path("week/worksheet.html").resolve().as_uri())
    saved = tab.run(f"""
      fill($("#id"), "jd");
      $("#id").form.requestSubmit();
      for (const [name, text] of {json.dumps(list(student.answers.items()))})
        fill(await until(() => document.getElementsByName(name)[0]), text);
      const file = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "#")));
      HTMLAnchorElement.prototype.click = () => {{}};
      $("#save").click();
      return (await file).text();
    """)
    Path("in").mkdir()
    Path("in/jd-answers.json").write_text(saved, encoding="utf-8")
    assert cli("grade", "week", "in", "-o", "marks")[0] == 0
    assert float(gradebook(Path("marks"))["jd"]["total"]) == 20
