"""A campaign of many years is exported, restored and deleted, while a second table plays in the same process."""

import gzip
import io
import os
import re
import time
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from itertools import chain
from pathlib import Path
from typing import IO

from django.conf import settings
from PIL import Image

from bench.fights import WARM_UP, PlayedFight, run
from bench.history import lengthen_log
from bench.report import Goal, Report
from bench.room import CSRF, cookies
from bench.second_table import beside
from bench.servers import club_server, laptop
from bench.staging import Stage, set_stage
from campaign.models import Campaign, MapTile
from campaign.web.spooling import write_steadily
from tests.services import Game

_BOUNDARY = "a-line-that-no-file-holds"


def on_sqlite(quick: bool) -> Report:
    with laptop() as play:
        return _measure(play, quick, "SQLite", most_wait=1000)


def on_postgresql(quick: bool) -> Report:
    with club_server(workers=1) as play:
        return _measure(play, quick, "PostgreSQL", most_wait=250)


def _measure(play: Game, quick: bool, database: str, most_wait: int) -> Report:
    old, second, entries = set_stage(phones=6), set_stage(phones=6), 5000 if quick else 50_000
    run(_warm_up(play.port, old))
    lengthen_log(old.campaign, to=entries)
    _add_pictures(old.campaign, tiles=entries // 250)
    os.sync()  # years of play would have reached the disk long ago
    gm = _Gm(play.port, old)
    jobs = {
        "quiet": partial(time.sleep, 5),
        "export": gm.export,
        "restore": partial(gm.restore, gm.packed),
        "restore_plain": partial(gm.restore, gm.plain),
        "delete": gm.delete,
    }
    figures = run(beside(play.port, second, jobs))
    if [copy.entries.count() for copy in old.campaign.gm.campaigns.all()] != [entries] * 2:
        raise RuntimeError("The two restored campaigns are not whole, or their original is still there.")
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{play.process.pid}/status").read_text())
    figures |= {"file_mb": gm.packed.stat().st_size / 1e6, "plain_mb": gm.plain.stat().st_size / 1e6}
    figures["memory_mb"] = int(peak[1]) * 1024 / 1e6
    targets = [
        Goal(f"a second table's slowest command: {job}", figures[f"{job}_slowest_ms"], most_wait, "ms")
        for job in jobs
        if job != "quiet"
    ]
    targets.append(Goal("the server's memory at its peak", figures["memory_mb"], 300, "MB"))
    return Report(f"A campaign of {entries:,} entries, on {database}", figures, targets)


async def _warm_up(port: int, stage: Stage) -> None:
    async with PlayedFight(port, stage) as fight:
        await fight.attacks(WARM_UP)


def _add_pictures(campaign: Campaign, *, tiles: int) -> None:
    """Of noise, which does not compress."""
    Image.frombytes("RGB", (512, 512), os.urandom(3 * 512 * 512)).save(webp := io.BytesIO(), "WEBP")
    picture = campaign.maps.create(name="Noise", digest="noise", width=512, height=512)
    MapTile.objects.bulk_create(
        MapTile(map=picture, level=0, column=column, row=0, webp=webp.getvalue()) for column in range(tiles)
    )


def _save(source: IO[bytes], file: IO[bytes]) -> None:
    """The GM's downloads share the server's disk here, and must not be what holds it up."""
    while piece := source.read(2**18):
        write_steadily(file, piece)


class _Gm:
    """Does what the buttons do."""

    def __init__(self, port: int, stage: Stage) -> None:
        self.port, self.browser = port, stage.gm
        self.packed, self.plain = settings.DATA_DIR / "export.json.gz", settings.DATA_DIR / "export.json"

    def export(self) -> None:
        with self._ask("GET", f"{self.browser.home}export?compressed", 200) as answer, self.packed.open("wb") as file:
            _save(answer, file)
        with gzip.open(self.packed) as packed, self.plain.open("wb") as file:
            _save(packed, file)

    def restore(self, path: Path) -> None:
        head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{path.name}"\r\n\r\n'.encode()
        tail = f"\r\n--{_BOUNDARY}--\r\n".encode()
        headers = {
            "Content-Type": f"multipart/form-data; boundary={_BOUNDARY}",
            "Content-Length": str(len(head) + path.stat().st_size + len(tail)),
        }
        with path.open("rb") as file:
            body = chain([head], iter(partial(file.read, 2**16), b""), [tail])
            self._ask("POST", "/gm/restore", 302, body, headers).close()

    def delete(self) -> None:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        self._ask("POST", f"{self.browser.home}put-away", 302, "delete=true&sure=on", form).close()

    def _ask(
        self, method: str, path: str, status: int, body: object = None, headers: dict | None = None
    ) -> HTTPResponse:
        server = HTTPConnection("127.0.0.1", self.port, timeout=900)
        sender = {"Cookie": cookies(self.browser), "X-CSRFToken": CSRF, "Connection": "close"}
        server.request(method, path, body, sender | (headers or {}))
        if (answer := server.getresponse()).status != status:
            raise RuntimeError(f"{path} answered {answer.status}: {answer.read()!r}")
        return answer
