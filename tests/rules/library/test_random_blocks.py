"""Fights under rules that are made up at random. Each step also checks the invariants."""

import contextlib
import random
from typing import get_args

import msgspec
import pytest

from rules.attack.forecast import forecast
from rules.attack.order import Order
from rules.attack.shot import line_up
from rules.base.refusal import Refusal
from rules.base.values import decode
from rules.core.turns import due
from rules.engine.options import ticks_of
from rules.state.blocks import chart, initiative, track
from rules.state.rule import Rule
from tests.combat.random_rules import made_up, some_of_the_library
from tests.rules.kit import BLADE, ION_GUN, PLATE, REPEATER, RIFLE
from tests.rules.tabletop import FOES, HEROES, Tabletop
from tests.scripted import ScriptedDice
from tests.seeds import seeds

EITHER = (True, False)


def some(dice, /, **choices):
    return {field: dice.choice(values) for field, values in choices.items() if dice.random() < 0.4}


def a_chart(dice):
    reads = dice.choice(get_args(chart.Reads))
    starts = sorted(dice.sample(range(0, 400, 25) if reads == "ratio" else range(-2, 15), dice.randint(1, 5)))
    people, craft = get_args(chart.ToPeople), get_args(chart.ToCraft)
    cells = {"people": people, "stun_weapon": people, "craft": craft, "ion_weapon": get_args(chart.ByIon)}
    when = some(dice, target=[["wounded"], ["an NPC"]], weapon=[["stun"], ["ion"]], margin_at_least=[3])
    return {"when": when, "chart": {"reads": reads, "rows": [{"at": at} | some(dice, **cells) for at in starts]}}


def a_track(dice):
    grades = sorted(dice.choices(track.GRADES, k=dice.randint(0, 4)), key=track.GRADES.index)
    levels = [
        {"name": f"level {at}", "counts_as": grade} | some(dice, dice_lost=[1, 9], acts=get_args(track.Acts))
        for at, grade in enumerate(grades)
    ]
    fields = some(
        dice,
        who=[[role] for role in get_args(track.Role)],
        body_points=[{"base": 1}, {"base": 9, "per_die": 2, "dies_at": -100}, {"plus": "nothing"}],
        another_wound=["counts only if worse", "adds its levels"],
        ends_turn=EITHER,
        stun_minutes=[0, 90],
        stuns_knock_out=["never", "above Strength dice"],
    )
    if "body_points" in fields:
        levels = [level | {"points_left": 100 - 30 * at} for at, level in enumerate(levels)]
    return {"track": fields | {"levels": levels}}


def an_initiative(dice):
    late = get_args(initiative.Lateness)
    fields = some(
        dice,
        by=get_args(initiative.By),
        order=get_args(initiative.Order),
        dice=[["dexterity"], ["tactics", "no such skill"]],
        settled=["once a fight"],
        ties=["players first", "higher code first"],
        winner_chooses=EITHER,
        hold=["within the round", "into later rounds"],
        keeps_place=EITHER,
        latecomers=late,
        revealed=late,
        exchanges=EITHER,
    )
    return {"initiative": fields}


def order_and_wounds(dice):
    rules = []
    for make in dice.choices([a_chart, a_track, an_initiative, an_initiative], k=6):
        with contextlib.suppress(msgspec.ValidationError):
            rules.append(decode(make(dice) | {"name": make.__name__}, Rule))
    return rules


def anything(dice):
    return [decode(data, Rule) for data in (some_of_the_library(dice, 5) | made_up(dice, 12)).values()]


def change_the_rules(table, rules, dice):
    table.state = table.state.but(house_rules=tuple(rules))
    table.send("settle")
    for rule in rules:
        if rule.carried:
            who = dice.choice(sorted(table.state.actors))
            with contextlib.suppress(Refusal):
                if rule.carried.kind == "ability":
                    table.send("give-ability", who, ability=rule.key)
                else:
                    table.send("afflict", condition=rule.key, members=[who])


def a_step(table, dice):
    fight = table.state.fight
    anyone, other = dice.sample(sorted(fight.combatants), 2)
    who = due(table.state) or anyone
    if fight.phase == "choosing":
        return "choose-order", "", {"choice": dice.choice(["first", "last"])}
    if fight.phase == "ended":
        return dice.choice([("reset", "", {}), ("pass-time", "", {"amount": 3, "unit": "days"})])
    if fight.phase == "prepared" or not due(table.state):
        return "start" if fight.phase == "prepared" else "next-round", "", {}
    shot = {"weapon": dice.choice(table[who].weapons).id, "targets": [other], "band": "short", "actions": 2}
    if ticks := sorted(ticks_of(table.state, table[who])):
        shot["options"] = {dice.choice(ticks): dice.choice([0, 1, 2])}
    return dice.choice(
        [
            *[("attack", who, shot)] * 6,
            ("attack", anyone, shot | {"weapon": "rifle", "stun": True}),
            *[("end-turn", who, {}), ("hold-turn", who, {}), ("cut-in", anyone, {})] * 2,
            ("give-turn", anyone, {}),
            ("treat", who, {"target": other}),
            ("harm", anyone, {}),
            ("mark", anyone, {"hidden": dice.choice(EITHER)}),
            ("mark", anyone, {"side": dice.choice([HEROES, FOES, "Others"])}),
            ("override", anyone, {"wound": dice.randrange(6)}),
            ("board", anyone, {"craft": "ship", "free": True}),
            ("seating", "", {"seats": {"pilot": dice.randint(1, 2)}}),
            ("end-fight" if dice.random() < 0.3 else "next-round", "", {}),
        ]
    )


@pytest.mark.parametrize("seed", seeds(6))
@pytest.mark.parametrize("make", [order_and_wounds, anything])
def test_a_fight_goes_on_under_any_of_them(make, seed):
    dice, table = random.Random(seed), Tabletop()
    table.dice = ScriptedDice(seed=seed)
    table.rules(dice.choice(["house", "soulier", "book"]))
    table.add("pilot", HEROES, medpacs=9, weapons=[RIFLE, ION_GUN], armour=[PLATE])
    table.add("scout", HEROES, weapons=[RIFLE, REPEATER, BLADE], standing_order="helps")
    table.add("sniper", hidden=True)
    table.add_craft("ship", shields="1D")
    for who in ("b1", "b2"):
        table.add(who, squad="Droids", droid=True, extra=True)
    done = 0
    for step in range(80):
        if step % 20 == 0:
            change_the_rules(table, make(dice), dice)
        kind, who, fields = a_step(table, dice)
        with contextlib.suppress(Refusal):
            played = table.send(kind, who, **fields)
            while played.questions:
                played = table.answer(played, *(dice.choice(each.options).value for each in played.questions))
            done += 1
        fight = table.state.fight
        assert len(set(fight.order)) == len(fight.order)
        if fight.phase == "acting":
            assert {who for who in fight.combatants if not table.state.hidden(who)} <= set(fight.order)
        if step % 20 == 5 and fight.running and not table.state.helpless("scout"):
            shot = line_up(table.state, Order(band="short"), "scout", "pilot", "repeater", table.place("scout"))
            assert sum(chance for _, chance in forecast(table.state, shot).results) == pytest.approx(1)
    assert done > 20
