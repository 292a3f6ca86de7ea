"""An attack on joint dice with both captains' pages open, against the same on server dice."""

import asyncio
from statistics import median, quantiles

from server.serving.worker import Worker
from server.settings import Settings
from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.servers import running
from tests.browser.captains import duel, ready_captains
from tests.support.browser import Visitor, find_chromium, launch_chromium
from tests.support.client import ORGANISER_TOKEN, Client
from tests.support.devices import Device
from tests.support.postgres import migrated_database
from tests.support.servers import SIGNING_KEY
from tests.support.sheets import END_PHASE

ROLLS = 30
PROMISED_MS = 300
PHASES_A_TURN = 4
# From the press, so with the signing, to the frame that has the dice.
CONFIRM = """async () => {
  const caption = document.querySelector(".caption");
  const shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => caption.querySelector(".die") && resolve());
    observer.observe(caption, { childList: true });
  });
  const start = performance.now();
  document.querySelector(".bar button.primary:not([hidden])").click();
  await shown;
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def serve(listener, database_url):
    """With real seeds, as joint dice may use none twice."""
    Worker(Settings(database_url, ORGANISER_TOKEN, SIGNING_KEY)).run([listener])


def attacks(client, browser, dice):
    """Yields the time that each takes."""

    def visit(path, token, **options):
        return Visitor(browser, client.url, **options).open(path, token)

    match = duel(client, dice=dice, first="red")
    aoi, _ = ready_captains(visit, match)
    referee, phases = Device(match, "referee"), 2
    while True:
        for _ in range(phases):
            referee.declare(END_PHASE)
        phases = PHASES_A_TURN
        aoi.page.wait_for_selector(".banner[data-moment=action]")
        aoi.aim_at("Horn").page.wait_for_selector(".bar button.primary:enabled:has-text('Confirm')")
        aoi.settle()
        yield aoi.page.evaluate(CONFIRM)


def times(postgres):
    with (
        migrated_database(postgres) as url,
        running(serve, url) as server,
        Client(server.url) as client,
        launch_chromium(find_chromium()) as browser,
    ):
        contenders = [attacks(client, browser, dice) for dice in ("joint", "server")]
        _warm_up, *rounds = ([next(each) for each in contenders] for _ in range(1 + ROLLS))
    return zip(*rounds, strict=True)


async def measure(postgres):
    joint, server = await asyncio.to_thread(times, postgres)
    work, slow = "from Confirm to the dice on screen, on joint dice", quantiles(joint, n=20)[-1]
    return [
        # It takes three commits where server dice take one.
        Figure(f"{work}: median", "ms", median(joint), "server dice", median(server), at_most=4),
        Figure("the same: 95th percentile", "ms", slow, "the limit", PROMISED_MS, at_most=1),
    ]
