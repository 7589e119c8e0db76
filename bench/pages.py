"""What a phone must download, and how long the first look at the odds takes."""

import gzip
import re
import time
from statistics import median
from urllib.parse import urlencode, urljoin

from bench.fights import WARM_UP, PlayedFight, run
from bench.report import Goal, Report
from bench.servers import laptop
from bench.staging import Browser, Stage, set_stage
from campaign.db.locking import editing
from campaign.models import Character, Skill, Weapon
from rules.state.skills import ATTRIBUTES
from tests.services import Game

_NAMED = re.compile(r'<(?:link|script|img|use)\b[^>]*?\b(?:href|src)="([^"#]+)|\burl\("?([\w/.-]+\.\w+)"?\)')
_IMPORTED = re.compile(r'^import [^"(]*"([^"]+)"', re.MULTILINE)


def first_load(quick: bool) -> Report:
    """In mid-fight, with nothing cached: the page to pick a character on, the phone's page, and all that they load."""
    with laptop() as play:
        stage = set_stage(phones=7)
        run(_play_a_round(play.port, stage))
        phone = stage.phones[0]
        sizes: dict[str, int] = {}
        _download(play, f"/join/{stage.campaign.join_code}", Browser("stranger", "", {}), sizes)
        _download(play, phone.home, phone, sizes)
    total = sum(sizes.values()) / 1000
    figures = {"total_kb": total, "page_kb": sizes[phone.home] / 1000, "requests": len(sizes)}
    return Report("A phone's first load", figures, [Goal("transferred, with headers", total, 70, "KB")])


def cold_preview(quick: bool) -> Report:
    """Time the first odds preview of a new server process, once its dashboard is open."""
    with laptop() as play:
        stage = set_stage(phones=7)
        _make_everything_20d(stage)
        path = f"{stage.gm.home}preview?{urlencode(run(_first_attack(play.port, stage)))}"
        times = []
        for _ in range(1 if quick else 5):
            play.stop()
            play.start()
            _get(play, stage.gm.home, stage.gm)
            began = time.perf_counter()
            text = _get(play, path, stage.gm)[0]
            times.append((time.perf_counter() - began) * 1000)
            if "20D" not in text or "%" not in text:
                raise RuntimeError(f"That is no preview of 20D: {text}")
    target = Goal("the first preview of a new process", median(times), 50, "ms")
    return Report("Odds of 20D against 20D", {"p50_ms": median(times), "slowest_ms": max(times)}, [target])


async def _play_a_round(port: int, stage: Stage) -> None:
    async with PlayedFight(port, stage) as fight:
        await fight.attacks(WARM_UP)


async def _first_attack(port: int, stage: Stage) -> dict[str, object]:
    async with PlayedFight(port, stage) as fight:
        return fight.choose().fields


def _make_everything_20d(stage: Stage) -> None:
    """Set attack, dodge, damage and Strength to 20D, with repeating fire on armour, which has the most outcomes."""
    with editing(stage.campaign.pk) as campaign:
        Character.objects.filter(campaign=campaign).update(**dict.fromkeys(ATTRIBUTES, "20D"))
        Skill.objects.filter(character__campaign=campaign).update(code="20D")
        gun = {"kind": "ranged", "skill": "blaster", "ranges": "30/100/300", "damage": "20D", "repeating": True}
        Weapon.objects.filter(character__campaign=campaign).update(**gun)


def _download(play: Game, path: str, browser: Browser, sizes: dict[str, int]) -> None:
    if path not in sizes:
        text, sizes[path] = _get(play, path, browser)
        for named in (_IMPORTED if path.endswith(".js") else _NAMED).findall(text):
            _download(play, urljoin(path, "".join(named)), browser, sizes)


def _get(play: Game, path: str, browser: Browser) -> tuple[str, int]:
    """The text, and the bytes that it took."""
    cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    response, body = play.request(path, Cookie=cookies, Accept_Encoding="gzip")
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}.")
    size = len(body) + len("HTTP/1.1 200 OK\r\n\r\n") + sum(len(f"{k}: {v}\r\n") for k, v in response.getheaders())
    return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode(errors="replace"), size
