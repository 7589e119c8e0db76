"""Whether reading stat blocks takes time in proportion to their number."""

import time
from itertools import cycle, islice
from statistics import median

from bench.report import Goal, Report
from campaign.exchange.readers.formats import read_text
from tests.services import ROOT

_SAMPLES = ("book-force-user", "book-house-skills", "book-wrapped-lists", "armour-adjusted-book")


def parsing(quick: bool) -> Report:
    _seconds(len(_SAMPLES))
    few = median(_seconds(500) for _ in range(1 if quick else 3))
    many = _seconds(5000)
    # "About ten times", with a fifth allowed for noise.
    target = Goal("5,000 blocks, against 500", many / few, 12, "times")
    return Report("Reading stat blocks", {"500_s": few, "5000_s": many}, [target])


def _seconds(count: int) -> float:
    blocks = [(ROOT / "tests/samples" / f"{name}.txt").read_text(encoding="utf-8").strip() for name in _SAMPLES]
    text = "\n\n".join(islice(cycle(blocks), count))
    began = time.perf_counter()
    found = len(read_text(text))
    if found != count:
        raise RuntimeError(f"{count} blocks were read as {found}.")
    return time.perf_counter() - began
