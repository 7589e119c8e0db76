"""Each part of the benchmark by its name. A part is told whether to be quick."""

from collections.abc import Callable

from bench import attacks, club, pages, parsing
from bench.report import Report

MEASURES: dict[str, Callable[[bool], Report]] = {
    "table": attacks.table,
    "crowd": attacks.crowd,
    "log": attacks.long_log,
    "army": attacks.army,
    "phone": pages.first_load,
    "preview": pages.cold_preview,
    "parsing": parsing.parsing,
    "club": club.club,
}
