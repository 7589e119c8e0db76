"""The laptop's process dies in mid-fight, over and over."""

import itertools
import random
import threading

from tests.browser.network import link_is
from tests.faults.tables import HEROES, characters, logged, phone_page
from tests.processes import Play, exported, first_gm, seated

KILLS = 20


def fight(gm):
    """Commands without end, which between them write to every kind of row."""
    cast, weapons = characters(gm), exported(gm)["tables"]["weapons"]
    dex, droid = cast["Dex Marrow"]["id"], cast["Heavy droid"]["id"]
    weapon = next(row["id"] for row in weapons if row["character_id"] == dex)
    a_round = [
        ("choose-order", {"choice": "first"}),
        ("give-turn", {"who": dex}),
        ("attack", {"who": dex, "weapon": weapon, "targets": droid, "band": "short"}),
        ("award", {f"character_points.{cast[name]['id']}": 1 for name in HEROES}),
        ("override", {"who": droid, "wound": 0, "stuns": 0, "unconscious_rounds": 0, "shut_down": False}),
        ("next-round", {}),
    ]
    return itertools.chain([("start", {})], itertools.cycle(a_round))


def played(gm):
    columns = ("archived", "character_points", "condition", "habits")
    tables = exported(gm)["tables"]
    rows = {row["id"]: [row[column] for column in columns] for row in tables["characters"]}
    return rows, tables["campaign"][0]["clock"], {row["id"]: row["fight"].get("phase") for row in tables["encounters"]}


def test_nothing_acknowledged_is_lost_nothing_is_half_done_and_a_phone_recovers(tmp_path, browser):
    chance, keys, acknowledged = random.Random(1), (f"key-{number:08}" for number in itertools.count()), []
    with Play(tmp_path) as play, first_gm(play) as gm, browser.new_context() as context:
        start, cast, commands = played(gm), characters(gm), fight(gm)
        with seated(gm, cast["Dex Marrow"]["id"]) as seat:
            phone, recovers = phone_page(context, seat)

        for kill in range(1, KILLS + 1):
            killer = threading.Timer(chance.uniform(0, 0.03), play.kill)
            enough = len(acknowledged) + chance.randint(1, 5)
            try:
                for (kind, fields), key in zip(commands, keys, strict=True):
                    gm.do(kind, key=key, **fields)
                    acknowledged.append(kind)
                    if len(acknowledged) == enough:
                        killer.start()
            except ConnectionError:
                killer.join()
            link_is(phone, "lost")
            play.start()

            kinds = [entry["kind"] for entry in logged(gm)]
            assert kinds in (acknowledged, [*acknowledged, kind])
            now = characters(gm)
            gained = {now[name]["character_points"] - cast[name]["character_points"] for name in HEROES}
            assert gained == {kinds.count("award")}
            gm.do(kind, key=key, **fields)
            acknowledged.append(kind)
            assert [entry["kind"] for entry in logged(gm)] == acknowledged
            if kill % 5 == 0:
                recovers()

        # Undo refuses any step whose changes are not exactly what the rows hold.
        for _ in acknowledged:
            gm.do("undo")
        assert played(gm) == start
