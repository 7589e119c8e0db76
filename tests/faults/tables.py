"""What the tests of faults read from a running table."""

import re
import time

from tests.browser.network import catches_up
from tests.processes import PATIENCE, exported

HEROES = ("Dex Marrow", "Sergeant Flint", "Vessa Orin")


def characters(gm):
    return {row["name"]: row for row in exported(gm)["tables"]["characters"] if row["role"] != "template"}


def logged(gm):
    return sorted(exported(gm)["tables"]["log"], key=lambda entry: entry["number"])


def version(visitor):
    with visitor.another_tab() as tab:
        return re.search(r'data-version="([^"]+)"', tab.request().text)[1]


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


def phone_page(context, seat):
    """A real browser at that seat, and a check that it has come to show what a fresh page does."""
    url = f"http://127.0.0.1:{seat.port}"
    with seat.watch() as screen:
        regions = screen.wait_for(lambda screen: screen.regions).regions
    context.add_cookies([{"name": name, "value": value, "url": url} for name, value in seat.cookies.items()])
    page = context.new_page()
    page.goto(url + seat.home)
    return page, lambda: catches_up(page, version(seat), regions)


def all_current(screens):
    """Each screen, by its visitor, comes to show exactly what a new one would."""
    for screen, visitor in screens.items():
        latest = version(visitor)
        screen.wait_for(lambda screen, latest=latest: screen.closed or screen.version == latest)
        with visitor.watch() as fresh:
            assert screen.regions == fresh.wait_for(lambda fresh: fresh.regions).regions
        counters = [int(each.partition(".")[2]) for each in screen.versions]
        assert counters == sorted(counters)
