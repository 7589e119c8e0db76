"""Two workers, on a PostgreSQL and a Redis of their own."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import Queue
from types import SimpleNamespace

import pytest
from redis import Redis

from tests.browser.network import link_is
from tests.faults.tables import HEROES, all_current, characters, insist, logged, phone_page, until
from tests.processes import PATIENCE, club, first_gm, new_demo, seated, table_screen

COMMANDS, CLIENTS = 1000, 8


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with club(tmp_path_factory.mktemp("club"), workers=2) as (play, postgres, redis), first_gm(play) as gm:
        yield SimpleNamespace(play=play, postgres=postgres, redis=redis, gm=gm)


@pytest.fixture
def table(host):
    """A fight under way, with sockets on both workers."""
    with ExitStack() as stack:
        gm = stack.enter_context(new_demo(host.gm))
        cast = characters(gm)
        phones = {name: stack.enter_context(seated(gm, cast[name]["id"])) for name in HEROES}
        visitors, screens = [gm, stack.enter_context(table_screen(gm)), *phones.values()], {}
        gm.do("start")

        def watch():
            for visitor in visitors:
                screens[stack.enter_context(visitor.watch()).wait_for(lambda screen: screen.regions)] = visitor
            return workers_listening(host, gm) == 2

        until(watch)
        yield SimpleNamespace(gm=gm, cast=cast, phones=phones, screens=screens)


@pytest.fixture
def phone(table, browser):
    with browser.new_context() as context:
        page, recovers = phone_page(context, table.phones["Dex Marrow"])
        yield SimpleNamespace(page=page, recovers=recovers)


def workers_listening(host, gm):
    campaign = gm.home.split("/")[2].replace("-", "")
    with Redis.from_url(host.redis.url) as redis:
        return sum(redis.pubsub_numsub(channel)[0][1] for channel in redis.pubsub_channels(f"*{campaign}"))


def award(table):
    return {"key": secrets.token_hex(8), f"character_points.{table.cast['Dex Marrow']['id']}": 1}


def points_gained(table):
    return characters(table.gm)["Dex Marrow"]["character_points"] - table.cast["Dex Marrow"]["character_points"]


def test_commands_from_many_clients_with_repeats_each_take_effect_once(table):
    commands = []
    for number in range(COMMANDS):
        name = HEROES[number % 3]
        roll = {"key": f"roll-{number:08}", "who": table.cast[name]["id"], "skill": "search", "against": number}
        commands.append((table.phones[name], "roll", roll) if number % 2 else (table.gm, "award", award(table)))
    # Some repeats race the original on another connection, and some come long after it.
    sendings = [each for number, each in enumerate(commands) for _ in range(1 + (number % 5 == 0))] + commands[::19]
    clients = Queue()

    def send(sending):
        visitor, kind, fields = sending
        tabs = clients.get()
        try:
            insist(tabs[visitor], kind, **fields)
        finally:
            clients.put(tabs)

    with ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as pool:
        for _ in range(CLIENTS):
            clients.put({each: stack.enter_context(each.another_tab()) for each in (table.gm, *table.phones.values())})
        list(pool.map(send, sendings))

    log = logged(table.gm)
    assert Counter(entry["kind"] for entry in log) == {"start": 1, "roll": COMMANDS // 2, "award": COMMANDS // 2}
    rolls = (int(entry["inputs"]["fields"]["against"]) for entry in log if entry["kind"] == "roll")
    assert sorted(rolls) == list(range(1, COMMANDS, 2))
    assert points_gained(table) == COMMANDS // 2
    all_current(table.screens)


def test_play_goes_on_without_redis_and_pushes_resume_when_it_is_back(host, table, phone):
    host.redis.kill()
    try:
        for _ in range(3):
            table.gm.do("award", **award(table))
        all_current(table.screens)
        phone.recovers()
    finally:
        host.redis.start()
    table.gm.do("award", **award(table))
    all_current(table.screens)
    assert points_gained(table) == 4
    until(lambda: workers_listening(host, table.gm) == 2)


def test_a_command_sent_while_postgresql_restarts_takes_effect_once(host, table, phone):
    table.gm.do("award", **award(table))
    heard = len(host.play.output)
    host.postgres.stop()
    with ThreadPoolExecutor(1) as pool:
        try:
            sent = pool.submit(insist, table.gm, "award", **award(table))
            until(lambda: len(host.play.output) > heard)
            link_is(phone.page, "lost")
            # The pool gives up, where it would wait longer and longer to try again.
            until(lambda: "reconnection attempt in pool" in host.play.output[heard:])
            assert not sent.done()
            heard = len(host.play.output)
            with table.gm.another_tab() as tab:
                page = tab.request()
            assert (page.status, "The database does not answer." in page.text) == (503, True)
            assert "Traceback" not in host.play.output[heard:]
        finally:
            host.postgres.start()
        sent.result(PATIENCE)
    assert points_gained(table) == 2
    all_current(table.screens)
    phone.recovers()


def test_workers_do_not_outlive_a_killed_server_and_a_phone_finds_the_next(host, table, phone):
    table.gm.do("award", **award(table))
    host.play.process.kill()
    host.play.process.wait()
    link_is(phone.page, "lost")
    until(lambda: workers_listening(host, table.gm) == 0)
    host.play.start()
    table.gm.close()
    table.gm.do("award", **award(table))
    assert points_gained(table) == 2
    phone.recovers()
