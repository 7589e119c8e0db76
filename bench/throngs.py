"""The two heaviest things that a table can ask of the rules, while a second table plays in the same process."""

import os
import secrets
import time
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

from bench.fights import run
from bench.report import Goal, Report
from bench.room import CSRF, cookies
from bench.second_table import beside
from bench.servers import club_server, laptop
from bench.staging import SIDES, Stage, set_stage
from campaign.db.locking import editing, locked
from campaign.models import Character, Role, Weapon
from combat.commands import run_command
from combat.commands.form import Form
from combat.storage.log import read_story
from combat.storage.rows import load_table
from combat.storage.unit_of_work import UnitOfWork
from combat.viewers import Viewer
from rules.state.table import Table
from tests.services import Game

SQUAD = 144
FILES = 17  # 289 tokens in the square
_HEROES = 6


def on_sqlite(quick: bool) -> Report:
    with laptop() as play:
        return _measure(play, "SQLite", most_wait=1000)


def on_postgresql(quick: bool) -> Report:
    with club_server(workers=1) as play:
        return _measure(play, "PostgreSQL", most_wait=250)


def _measure(play: Game, database: str, most_wait: int) -> Report:
    (battle, point), (crowd, spray) = after_two_rounds_of_volleys(), before_a_packed_crowd()
    for stage in (battle, crowd):
        _ask(play, stage, "")  # whoever sends these has the dashboard open
    figures: dict[str, float] = {}

    def preview() -> None:
        if _ask(play, crowd, f"preview?{urlencode(spray)}").count("Elite trooper") < FILES**2:
            raise RuntimeError("The spray did not catch them all.")

    def counted(name: str, job: Callable[[], object]) -> None:
        time.sleep(0.2)  # so that the second table's next command comes just after the work has begun
        began = _cpu_seconds(play)
        job()
        figures[f"{name}_cpu_s"] = _cpu_seconds(play) - began

    point["key"] = secrets.token_hex(16)
    jobs = {"point": partial(_ask, play, battle, "do/spend-point", point), "spray": preview}
    timed = {name: partial(counted, name, job) for name, job in jobs.items()}
    waits = run(beside(play.port, set_stage(phones=_HEROES), {"quiet": partial(time.sleep, 2), **timed}))
    figures |= {name: figure for name, figure in waits.items() if name.endswith("_ms")}
    targets = [
        Goal(f"a second table's slowest command: {job}", waits[f"{job}_slowest_ms"], most_wait, "ms") for job in jobs
    ]
    return Report(f"Replaying four volleys of {SQUAD}, and a spray into {FILES**2}, on {database}", figures, targets)


def _ask(play: Game, stage: Stage, path: str, fields: dict[str, object] | None = None) -> str:
    server = HTTPConnection("127.0.0.1", play.port, timeout=120)
    headers = {"Cookie": cookies(stage.gm), "X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
    server.request("POST" if fields else "GET", stage.gm.home + path, fields and urlencode(fields), headers)
    with server.getresponse() as answer:
        text = answer.read().decode()
    server.close()
    if answer.status != 200:
        raise RuntimeError(f"{path} answered {answer.status}: {text}")
    return text


def _cpu_seconds(play: Game) -> float:
    """The server's so far, with the second table's share."""
    user, system = Path(f"/proc/{play.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def after_two_rounds_of_volleys() -> tuple[Stage, dict[str, object]]:
    """Two squads have fired on each other. With the fields that put a Character Point on the roll before it all."""
    stage = _without_foes()
    for side in SIDES:
        _add_troopers(stage, side, SQUAD, alone=False)
    with editing(stage.campaign.pk) as campaign:
        # Nobody may fall, or the volleys would thin out.
        Character.objects.filter(campaign=campaign).update(strength="30D", standing_order="helps")
    ours, theirs = _sides(stage)
    hero, ours = ours[0], ours[_HEROES:]
    _next_round(stage)
    _do(stage, "roll", who=hero, skill="search")
    entry = stage.campaign.entries.last()
    _exchange_volleys(stage, ours, theirs)
    _next_round(stage)
    _exchange_volleys(stage, ours, theirs)
    return stage, {"entry": entry.pk, "roll": read_story(entry)[0].rolls[0].key}


def _next_round(stage: Stage) -> None:
    _do(stage, "next-round")
    if _table(stage).fight.phase == "choosing":
        _do(stage, "choose-order", choice="first")


def _exchange_volleys(stage: Stage, ours: list[str], theirs: list[str]) -> None:
    for who, targets in ((ours[0], theirs), (theirs[0], ours)):
        _do(stage, "give-turn", who=who)
        rifle = _table(stage).actors[who].weapons[0].id
        _do(stage, "attack", who=who, weapon=rifle, targets=targets, mode="squad", band="short")
        rolls = [roll for beat in read_story(stage.campaign.entries.last()) for roll in beat.rolls]
        if sum(roll.kind == "attack" for roll in rolls) != SQUAD:
            raise RuntimeError("A volley stopped short.")


def before_a_packed_crowd() -> tuple[Stage, dict[str, object]]:
    """With the fields of a spray that catches them all."""
    stage = _without_foes()
    _add_troopers(stage, SIDES[1], FILES**2, alone=True)
    with editing(stage.campaign.pk) as campaign:
        gun = {"kind": "ranged", "skill": "blaster", "ranges": "30/100/300", "damage": "5D", "repeating": True}
        Weapon.objects.filter(character__campaign=campaign, character__role=Role.PLAYER).update(**gun)
    heroes, troopers = _sides(stage)
    _do(stage, "map")
    spots = [(40 + across * 0.4, down * 0.4) for across, down in product(range(FILES), repeat=2)]
    spots += [(0, 3 * number) for number in range(_HEROES)]
    with locked(stage.campaign.pk) as campaign:
        work = UnitOfWork(campaign)
        for who, (x, y) in zip((*troopers, *heroes), spots, strict=True):
            run_command(work, Viewer("gm", campaign), "place", Form({"who": who, "x": x, "y": y}))
        work.close()
    _do(stage, "give-turn", who=heroes[0])
    weapon = _table(stage).actors[heroes[0]].weapons[0].id
    return stage, {"who": heroes[0], "weapon": weapon, "mode": "spray", "targets": troopers[0]}


def _without_foes() -> Stage:
    stage = set_stage(phones=_HEROES, combatants=_HEROES + 1)
    _do(stage, "remove", who=_sides(stage)[1][0])
    return stage


def _add_troopers(stage: Stage, side: str, count: int, *, alone: bool) -> None:
    template = Character.objects.get(campaign=stage.campaign, name="Elite trooper", role=Role.TEMPLATE)
    _do(stage, "add", side=side, actors=template.pk, count=count, alone=alone)


def _sides(stage: Stage) -> list[list[str]]:
    fight = _table(stage).fight
    return [[who for who in fight.as_joined() if fight.combatants[who].side == side] for side in SIDES]


def _table(stage: Stage) -> Table:
    stage.campaign.refresh_from_db()
    return load_table(stage.campaign, stage.campaign.encounter_id)


def _do(stage: Stage, kind: str, **fields: object) -> None:
    with locked(stage.campaign.pk) as campaign:
        work = UnitOfWork(campaign)
        run_command(work, Viewer("gm", campaign), kind, Form(fields))
        work.close()
