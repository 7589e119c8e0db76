"""What the tests of faults read from a running table."""

import re
import time

from tests.processes import PATIENCE, exported

HEROES = ("Dex Marrow", "Sergeant Flint", "Vessa Orin")


def characters(gm):
    return {row["name"]: row for row in exported(gm)["tables"]["characters"] if row["role"] != "template"}


def logged(gm):
    return sorted(exported(gm)["tables"]["log"], key=lambda entry: entry["number"])


def version(visitor):
    return re.search(r'data-version="([^"]+)"', visitor.request().text)[1]


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def insist(visitor, kind, **fields):
    """Send one command until it is answered, as a browser does. `fields` has its key."""
    responses = []

    def answered():
        responses.append(visitor.send(kind, **fields))
        return responses[-1].status < 500 and responses[-1].status != 429

    until(answered)
    assert responses[-1].status == 200, responses[-1].text


def all_current(screens):
    """Each screen, by its visitor, comes to show exactly what a new one would."""
    for screen, visitor in screens.items():
        latest = version(visitor)
        screen.wait_for(lambda screen, latest=latest: screen.closed or screen.version == latest)
        with visitor.watch() as fresh:
            assert screen.regions == fresh.wait_for(lambda fresh: fresh.regions).regions
        counters = [int(each.partition(".")[2]) for each in screen.versions]
        assert counters == sorted(counters)
