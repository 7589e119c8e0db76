"""The form for each Force power that someone could use now. It never opens on a choice that would be refused."""

import math
from typing import Any

from combat.projection.asking import Choice, choices, may
from combat.projection.options import OptionChoice, for_a_power
from combat.projection.visibility import knows_figures, marked_name
from combat.viewers import Viewer
from rules.actions import read_action
from rules.base.levels import level_name
from rules.base.refusal import Refusal
from rules.base.values import Value
from rules.dice.throws import Dice
from rules.engine.inputs import Inputs
from rules.engine.resolution import Resolution
from rules.force.difficulties import takes_relationship
from rules.force.odds import RollAhead, rolls_ahead
from rules.force.using import UsePower, gathering
from rules.state.actor import Actor
from rules.state.powers import Power
from rules.state.table import Table
from rules.state.workings import Working, working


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
    costs_a_force_point: bool = False


class PowerForm(Value, frozen=True):
    power: Power
    how: Working
    first: dict[str, Any]  # the choices that the form opens with
    odds: PowerOdds  # of those choices. With a refusal, no choice would do
    targets: tuple[Choice, ...] | None  # None for a power that is used on oneself
    takes_strangers: bool  # someone with no sheet
    grades: dict[int, str]
    takes_relationship: bool
    takes_proximity: bool
    names_strangers: bool  # failures on each count apart
    may_be_resisted: bool
    options: tuple[OptionChoice, ...] = ()


def usable_powers(table: Table, viewer: Viewer, actor: Actor) -> list[Power]:
    return [power for power in actor.sheet.powers if may(table, viewer, UsePower(actor.id, power=power.id))]


def power_forms(table: Table, viewer: Viewer, actor: Actor, others: list[Actor], actions: int) -> list[PowerForm]:
    within_reach = [
        other.but(name=marked_name(table, viewer, other))
        for other in others
        if not other.sheet.craft or table.at_hand(actor.id, other.id)
    ]
    forms = []
    for power in usable_powers(table, viewer, actor):
        form, so_far = _form(table, viewer, actor, power, within_reach), gathering(actor, power)
        # With too few dice or actions to do it at once, it may still be done slowly.
        paces = (True, False) if so_far else (False, True) if len(power.checks) > 1 else (False,)
        tried = []
        for unhurried in paces:
            first = form.first | {"unhurried": unhurried}
            fields = first | {"who": actor.id, "power": power.id, "actions": actions}
            tried.append(
                form.but(first=first, odds=power_odds(table, viewer, Inputs(UsePower.kind, fields, viewer.gm)))
            )
            if not tried[-1].odds.refusal:
                break
        form = tried[0] if tried[-1].odds.refusal else tried[-1]
        if form.targets == () and not form.takes_strangers:
            form = form.but(odds=PowerOdds(refusal="There is nobody within reach whom it could be used on."))
        forms.append(form.but(options=for_a_power(table, viewer, actor, power.name)))
    return forms


def power_odds(table: Table, viewer: Viewer, inputs: Inputs) -> PowerOdds:
    try:
        action = read_action(inputs)
        assert isinstance(action, UsePower)
        ahead = rolls_ahead(table, inputs, action)
    except Refusal as refusal:
        return PowerOdds(refusal=str(refusal))
    known = all(knows_figures(viewer, table.actors[roll.who]) for each in ahead for roll in each.resisted)
    chance = math.prod(each.chance for each in ahead) if known else None
    how = working(table.switches, action.known(table.actors[action.who]))
    return PowerOdds(tuple(map(_needed, ahead)), chance, costs_a_force_point=how.force_point)


def _needed(ahead: RollAhead) -> Needed:
    roll = ahead.roll
    if not ahead.resisted:
        return Needed(roll.why, roll.pool.size, str(ahead.needs), roll.note)
    more = f" + {ahead.needs}" if ahead.needs else ""
    return Needed(roll.why, roll.pool.size, f"{ahead.resisted[0].name}'s roll{more}", "")


def _form(table: Table, viewer: Viewer, actor: Actor, power: Power, others: list[Actor]) -> PowerForm:
    how, blank = working(table.switches, power), UsePower(actor.id, power=power.id)
    kindly = power.by_wound or (how.touch and not how.attacks)
    first: dict[str, Any] = {"relationship": 5 if kindly else 20, "proximity": 2}
    targets, strangers = None, False
    if power.on_others or how.by_sensitivity:
        open_to_it = [other for other in others if _takes(table, viewer, blank.but(target=other.id))]
        targets, strangers = choices(open_to_it), _takes(table, viewer, blank)
        if open_to_it and (kindly or not strangers):
            first["target"] = min(open_to_it, key=lambda other: _unlikelihood(table, actor, other, kindly=kindly)).id
        # The GM can set a number in place of a stranger's roll.
        if open_to_it and viewer.gm:
            strangers = _takes(table, viewer, blank.but(target_number=0))
    return PowerForm(
        power=power,
        how=how,
        first=first,
        odds=PowerOdds(),
        targets=targets,
        takes_strangers=strangers,
        grades={} if power.by_wound else _grades(power),
        takes_relationship=takes_relationship(table, power),
        takes_proximity=any(check.proximity for check in power.checks),
        names_strangers=table.switches.repeated_attempts and strangers,
        may_be_resisted=any(check.opposed and check.levels for check in power.checks),
    )


def _takes(table: Table, viewer: Viewer, action: UsePower) -> bool:
    try:
        action.subjects(Resolution(table, Inputs(action.kind, {"who": action.who}, viewer.gm), Dice(lambda: 3)))
    except Refusal:
        return False
    return True


def _unlikelihood(table: Table, user: Actor, other: Actor, *, kindly: bool) -> tuple[bool, bool]:
    """A kindness is likeliest meant for a friend who is hurt, and anything else for a foe who is standing."""
    mine, theirs = table.combatant(user.id), table.combatant(other.id)
    friend = mine.side == theirs.side if mine and theirs else user.player == other.player
    if kindly:
        return not friend, not other.condition.wound
    return friend, bool(table.helpless(other.id)) or table.hidden(other.id)


def _grades(power: Power) -> dict[int, str]:
    levels = next((check.levels for check in power.checks if len(check.levels) > 1), ())
    names = dict(enumerate(power.grades))
    return {
        grade: f"{names[grade]}: {level_name(level)}" if grade in names else level_name(level)
        for grade, level in enumerate(levels)
    }
