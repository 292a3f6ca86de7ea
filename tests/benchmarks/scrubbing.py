"""Times the viewer on a long match: `uv run python -m tests.benchmarks.scrubbing`."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.staging import let_bots_play
from tests.support.browser import Visitor, find_chromium, launch_chromium
from tests.support.postgres import any_postgres, migrated_database
from tests.support.servers import threaded_server

EVENTS = 5000
SEEKS = 100
ENDLESS = {"scenario": "carrier-battle", "turn_limit": 1000, "house": {"carrier_hp": 999}}
STURDY = {"parts": {part: {"armor": 60, "protection": 1, "core": 12} for part in ("head", "torso")}}
# Each time covers the scripts, styles and layout of one move. After a jump, the log and cards follow later.
SEEK = """async ([seeks, stride]) => {
  const slider = document.querySelector("input[type=range]");
  const times = [];
  for (let count = 1; count <= seeks; count++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = 1 + ((count * stride) % slider.max);
    slider.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def long_match(server):
    stock = server.get("/catalogue/setups/carrier-battle").json()
    match = server.create(stock | ENDLESS, units=[unit | STURDY for unit in stock["units"]])
    while (state := match.state())["seq"] < EVENTS and not state["result"]:
        let_bots_play(server, match, 20, seed=state["seq"])
    return match


def cpu_clock(page):
    """All the work of the page's main thread, painting included. Other programs hardly disturb it."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(1000 * metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    return read


def measure(server, browser):
    match = long_match(server)
    start = time.perf_counter()
    page = Visitor(browser, server.url).open(match.path)
    page.wait_for_selector(".viewer")
    print(f"{match.state()['seq']} events opened in {time.perf_counter() - start:.2f} s")
    cpu_ms = cpu_clock(page)
    for name, stride in {"a jump anywhere": 1931, "a drag, 5 events a move": 5}.items():
        before = cpu_ms()
        times = page.evaluate(SEEK, [SEEKS, stride])
        cpu = (cpu_ms() - before) / SEEKS
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {statistics.median(times):.1f} ms, 95% {slow:.1f} ms, CPU {cpu:.1f} ms")
    print(f"{page.locator('.line').count()} lines of the log are in the page")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        any_postgres(Path(folder)) as postgres,
        migrated_database(postgres) as url,
        threaded_server(url) as running,
        launch_chromium(find_chromium()) as chromium,
    ):
        measure(running, chromium)
