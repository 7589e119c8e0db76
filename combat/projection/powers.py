"""The form for each Force power that someone could use now."""

from combat.projection.asking import Choice, choices, may
from combat.viewers import Viewer
from rules.base.levels import level_name
from rules.base.values import Value
from rules.force.using import UsePower, takes_relationship
from rules.state.actor import Actor
from rules.state.sheet import Power
from rules.state.table import Table
from rules.state.workings import working


class PowerForm(Value, frozen=True):
    power: Power
    targets: tuple[Choice, ...] | None  # None for a power that is used on oneself
    grades: dict[int, str]
    graded_by_sheet: bool  # the grade is then only for a target who has none
    takes_relationship: bool
    takes_proximity: bool
    takes_attribute: bool


def usable_powers(table: Table, viewer: Viewer, actor: Actor) -> list[Power]:
    return [power for power in actor.sheet.powers if may(table, viewer, UsePower(actor.id, power=power.id))]


def power_forms(table: Table, viewer: Viewer, actor: Actor, others: list[Actor]) -> list[PowerForm]:
    within_reach = [other for other in others if not other.sheet.craft or table.at_hand(actor.id, other.id)]
    return [_form(table, power, within_reach) for power in usable_powers(table, viewer, actor)]


def _form(table: Table, power: Power, others: list[Actor]) -> PowerForm:
    how = working(table.switches, power)
    if power.special or power.by_wound:
        others = [other for other in others if not other.sheet.craft]
    return PowerForm(
        power=power,
        targets=choices(others) if power.on_others or how.by_sensitivity else None,
        grades={} if power.by_wound else _grades(power),
        graded_by_sheet=how.by_sensitivity,
        takes_relationship=takes_relationship(table, power),
        takes_proximity=any(check.proximity for check in power.checks),
        takes_attribute=bool(how.boosts),
    )


def _grades(power: Power) -> dict[int, str]:
    levels = next((check.levels for check in power.checks if len(check.levels) > 1), ())
    names = dict(enumerate(power.grades))
    return {
        grade: f"{names[grade]}: {level_name(level)}" if grade in names else level_name(level)
        for grade, level in enumerate(levels)
    }
