"""How soon a real browser is current again, once its network is back."""

import asyncio
import random
import time
from statistics import median

from playwright.async_api import Page, async_playwright

from bench.fights import PlayedFight, run
from bench.report import Goal, Report
from bench.room import PATIENCE
from bench.servers import laptop
from bench.staging import Stage, set_stage
from tests.browser.chromium import PHONE, launch
from tests.browser.network import Network

_FAULTS = ("cut", "stalled", "asleep")
_AWAY = (3, 8)  # seconds; at random, so that the network returns at every point of the page's retries


def recovery(quick: bool) -> Report:
    with laptop() as play, Network(play.port) as network:
        times = run(_trials(play.port, set_stage(phones=7), network, count=2 if quick else 8))
    figures = {f"{fault}_p50_ms": median(each) for fault, each in times.items()}
    targets = [Goal(f"slowest return of a phone, {fault}", max(each), 3000, "ms") for fault, each in times.items()]
    return Report("Bad Wi-Fi", figures, targets)


async def _trials(port: int, stage: Stage, network: Network, count: int) -> dict[str, list[float]]:
    phone, chance = stage.phones[0], random.Random(0)
    async with async_playwright() as playwright, await launch(playwright) as browser, PlayedFight(port, stage) as fight:
        page = await browser.new_page(**PHONE)
        await page.context.add_cookies([{"name": k, "value": v, "url": network.url} for k, v in phone.cookies.items()])
        await page.goto(network.url + phone.home)
        return {
            fault: [await _trial(fault, chance.uniform(*_AWAY), page, fight, network) for _ in range(count)]
            for fault in _FAULTS
        }


async def _trial(fault: str, seconds: float, page: Page, fight: PlayedFight, network: Network) -> float:
    """Milliseconds from the network's return, or the waking, until the page has what happened meanwhile."""
    await fight.attack()
    await _current(page, fight)
    debugger = await page.context.new_cdp_session(page)
    if fault == "asleep":
        await debugger.send("Debugger.enable")
        await debugger.send("Debugger.pause")
    network.cut() if fault == "cut" else network.stall()
    await fight.attacks(3)
    await asyncio.sleep(seconds)
    began = time.perf_counter()
    network.restore()
    await debugger.detach()
    await _current(page, fight)
    return (time.perf_counter() - began) * 1000


async def _current(page: Page, fight: PlayedFight) -> None:
    version = fight.played[-1].move.version
    # Playwright's own waits back off to half a second between looks.
    async with asyncio.timeout(PATIENCE):
        while not await page.locator(f'body[data-link="live"][data-version="{version}"]').count():
            await asyncio.sleep(0.02)
