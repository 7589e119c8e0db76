"""The form for each Force power that someone could use now."""

import math
from typing import Any

from campaign.models import Power as PowerRow
from combat.projection.asking import Choice, choices, may
from combat.projection.visibility import knows_figures, marked_name
from combat.viewers import Viewer
from rules.actions import read_action
from rules.base.levels import level_name
from rules.base.refusal import Refusal
from rules.base.values import Value
from rules.engine.inputs import Inputs
from rules.force.odds import RollAhead, rolls_ahead
from rules.force.using import UsePower, takes_relationship
from rules.state.actor import Actor
from rules.state.sheet import Power
from rules.state.table import Table
from rules.state.workings import working


class Needed(Value, frozen=True):
    """One of a power's rolls."""

    skill: str
    dice: str
    needs: str
    why: str


class PowerOdds(Value, frozen=True):
    rolls: tuple[Needed, ...] = ()
    chance: float | None = None  # None if it would give away an NPC's dice
    refusal: str = ""


class PowerForm(Value, frozen=True):
    power: Power
    description: str
    first: dict[str, Any]  # the choices that the form opens with
    odds: PowerOdds  # of those choices
    targets: tuple[Choice, ...] | None  # None for a power that is used on oneself
    grades: dict[int, str]
    graded_by_sheet: bool  # the grade is then only for a target who has none
    takes_relationship: bool
    takes_proximity: bool
    takes_attribute: bool
    names_strangers: bool  # failures on each count apart


def usable_powers(table: Table, viewer: Viewer, actor: Actor) -> list[Power]:
    return [power for power in actor.sheet.powers if may(table, viewer, UsePower(actor.id, power=power.id))]


def power_forms(table: Table, viewer: Viewer, actor: Actor, others: list[Actor], actions: int) -> list[PowerForm]:
    within_reach = [
        other.but(name=marked_name(table, viewer, other))
        for other in others
        if not other.sheet.craft or table.at_hand(actor.id, other.id)
    ]
    powers = usable_powers(table, viewer, actor)
    rows = PowerRow.objects.filter(campaign=viewer.campaign, pk__in=[power.id for power in powers])
    notes = {str(pk): text for pk, text in rows.values_list("pk", "notes")}
    forms = []
    for power in powers:
        form = _form(table, power, within_reach)
        fields = form.first | {"who": actor.id, "power": power.id, "actions": actions}
        odds = power_odds(table, viewer, Inputs(UsePower.kind, fields, viewer.gm))
        forms.append(form.but(description=notes.get(power.id, ""), odds=odds))
    return forms


def power_odds(table: Table, viewer: Viewer, inputs: Inputs) -> PowerOdds:
    try:
        action = read_action(inputs)
        assert isinstance(action, UsePower)
        ahead = rolls_ahead(table, inputs, action)
    except Refusal as refusal:
        return PowerOdds(refusal=str(refusal))
    known = all(knows_figures(viewer, table.actors[each.resisted.who]) for each in ahead if each.resisted)
    return PowerOdds(tuple(map(_needed, ahead)), math.prod(each.chance for each in ahead) if known else None)


def _needed(ahead: RollAhead) -> Needed:
    roll = ahead.roll
    if not ahead.resisted:
        return Needed(roll.why, roll.pool.size, str(ahead.needs), roll.note)
    more = f" + {ahead.needs}" if ahead.needs else ""
    return Needed(roll.why, roll.pool.size, f"{ahead.resisted.name}'s roll{more}", "")


def _form(table: Table, power: Power, others: list[Actor]) -> PowerForm:
    how = working(table.switches, power)
    if power.special or power.by_wound:
        others = [other for other in others if not other.sheet.craft]
    first: dict[str, Any] = {"relationship": 5 if power.by_wound else 20, "proximity": 2}
    if power.on_others and power.by_wound and others:
        first["target"] = others[0].id
    return PowerForm(
        power=power,
        description="",
        first=first,
        odds=PowerOdds(),
        targets=choices(others) if power.on_others or how.by_sensitivity else None,
        grades={} if power.by_wound else _grades(power),
        graded_by_sheet=how.by_sensitivity,
        takes_relationship=takes_relationship(table, power),
        takes_proximity=any(check.proximity for check in power.checks),
        names_strangers=table.switches.repeated_attempts and not power.by_wound,
        takes_attribute=bool(how.boosts),
    )


def _grades(power: Power) -> dict[int, str]:
    levels = next((check.levels for check in power.checks if len(check.levels) > 1), ())
    names = dict(enumerate(power.grades))
    return {
        grade: f"{names[grade]}: {level_name(level)}" if grade in names else level_name(level)
        for grade, level in enumerate(levels)
    }
