"""How soon the playground's regions follow a drag: python tests/benchmarks/playground.py

Each time runs from a move of the mouse to the first frame after the point is drawn, or the new
regions are. The page asks for its diagram meanwhile, as it does for a learner. The points are
simulated.
"""

import os
import sys
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parent.parent))
from playground_sites import centre, chromium, exported, served, settle  # noqa: E402

ONE_TREE = [(name, "") for name in ["id3", "je", "lac1", "lac2", "nlac"]]
MANY_TREES = [("id3", "forest"), ("id3", "adaboost"), ("lac2", "forest")]  # each with 25 trees
TARGETS = {served: 100, exported: 200}  # in milliseconds
MOVES = 40
STOPWATCH = """() => {
  const main = document.querySelector("main");
  const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));
  let moved, pointTime;
  const onMove = (event) => {
    moved = event.timeStamp;
    afterFrame(() => (pointTime = performance.now() - moved));
  };
  addEventListener("pointermove", onMove, true);
  const stop = () => window.finish?.([pointTime, performance.now() - moved]);
  new MutationObserver(() => main.ariaBusy === "false" && afterFrame(stop))
    .observe(main, { attributeFilter: ["aria-busy"] });
}"""
ARM = "() => { window.time = new Promise((resolve) => (window.finish = resolve)); }"


def table(path):
    """Write 100 points in two classes, divided by a diagonal with noise across it."""
    random = Random(7)
    points = [(random.uniform(0, 10), random.uniform(0, 10)) for _ in range(100)]
    lines = [f"{x:.2f},{y:.2f},{'AB'[x + y + random.gauss(0, 1.5) > 10]}" for x, y in points]
    path.write_text("\n".join(["X,Y,class", *lines]))
    return path


def drag_times(page, algorithm, ensemble):
    """Drag one point across the plot, put it back, and return the two times of each move."""
    page.click(f"#algorithms [value={algorithm}]")
    page.select_option("#ensemble", ensemble)
    settle(page)
    x, y = centre(page.locator(".point").first)
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for move in range(1, MOVES + 1):
        page.evaluate(ARM)
        page.mouse.move(x + 8 * move, y - 6 * move)
        times.append(page.evaluate("window.time"))
    page.mouse.up()
    page.click("#undo")
    return times


def report(page, algorithm, ensemble, target):
    """Print how soon the point follows the mouse, and how soon the regions do."""
    points, regions = zip(*drag_times(page, algorithm, ensemble))
    middle, slow = median(regions), quantiles(regions, n=10)[-1]
    print(
        f"  {algorithm:4} {ensemble:8} 9 in 10: the point within "
        f"{quantiles(points, n=10)[-1]:3.0f} ms, the regions within {slow:4.0f} ms "
        f"(median {middle:4.0f}), which is {slow / target:.2f} of the target for one tree"
    )


def edit_time(page):
    """Replace ID3's midpoint by the lower value, and return the seconds from Run to the tree."""
    page.evaluate("import('./state.js').then(({set}) => set({algorithm: 'id3', ensemble: ''}))")
    page.evaluate("import('./editor.js').then((editor) => editor.editAlgorithm())")
    settle(page)
    page.fill("#text", page.input_value("#text").replace("midpoint(low, high))", "low)"))
    start = perf_counter()
    page.click("#run")
    settle(page)
    return perf_counter() - start


def first_tree(browser, address, name):
    """Open a page, print how soon its first tree appears, and return the page."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    start = perf_counter()
    page.goto(address)
    settle(page)
    print(f"{name}: the first tree after {perf_counter() - start:.1f} s (target 2.5 s)")
    return page


def main():
    print(f"load average at the start: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
    with chromium() as browser, TemporaryDirectory() as folder:
        for site, target in TARGETS.items():
            with site(table(Path(folder, "points.csv"))) as address:
                page = first_tree(browser, address, site.__name__)
                page.evaluate(STOPWATCH)
                for algorithm, ensemble in ONE_TREE + MANY_TREES:
                    report(page, algorithm, ensemble, target)
                if site is exported:
                    print(f"  the tree follows an edit of ID3 after {edit_time(page):.1f} s")
                page.close()
        with exported(table(Path(folder, "points.csv")), is_compiled=False) as address:
            first_tree(browser, address, "exported, not precompiled")


if __name__ == "__main__":
    main()
