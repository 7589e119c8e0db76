"""Conditions to put on people, and the abilities on a sheet."""

from typing import Any

from combat.projection.asking import choices, why_it_would_fail
from combat.projection.visibility import in_sight, marked_name
from combat.viewers import Viewer
from rules.base.durations import span
from rules.base.values import Value, encode
from rules.conditions.abilities import SwitchAbility
from rules.conditions.afflicting import TryWayOut
from rules.core.conditions import condition_called, terms_of
from rules.engine.action import Action
from rules.state.actor import Actor
from rules.state.carrying import ability_keys, carried_rules, find_carried
from rules.state.rule import Rule
from rules.state.table import Table


class Offered(Value, frozen=True):
    kind: str
    label: str
    fields: dict[str, Any]


class Ability(Value, frozen=True):
    key: str
    name: str
    about: str
    own: bool  # on the sheet itself, and not on its gear
    button: Offered | None = None


def conditions_dialog(table: Table, viewer: Viewer) -> dict[str, Any]:
    fight = table.fight if table.fight and table.fight.phase != "ended" else None
    places = fight.combatants if fight else {}
    people = [
        actor
        for actor in in_sight(table, viewer)
        if (actor.id in places if fight else actor.player) and not (actor.finished or table.out(actor.id))
    ]
    rules = [rule for rule in carried_rules(table.house_rules).values() if terms_of(rule).kind != "ability"]
    rules.sort(key=lambda rule: (terms_of(rule).kind, rule.name))
    return {
        "conditions": [(rule, terms_of(rule), _lasts(rule)) for rule in rules],
        "people": choices(each.but(name=marked_name(table, viewer, each)) for each in people),
        "sides": list(dict.fromkeys(places[each.id].side for each in people if fight)),
        "squads": list(dict.fromkeys(places[each.id].squad for each in people if fight and places[each.id].squad)),
    }


def abilities_to_give(table: Table, actor: Actor) -> dict[str, str]:
    has = {rule.key for key in actor.sheet.abilities if (rule := find_carried(table.house_rules, key))}
    rules = (rule for rule in carried_rules(table.house_rules).values() if terms_of(rule).kind == "ability")
    return {rule.key: rule.name for rule in sorted(rules, key=lambda rule: rule.name) if rule.key not in has}


def abilities_on(table: Table, viewer: Viewer, actor: Actor) -> tuple[Ability, ...]:
    keys = ability_keys(actor.sheet)
    if not keys:
        return ()
    switches = offered(table, viewer, actor, SwitchAbility)
    free = (each for each in switches if not (table.combatant(actor.id) and _takes_an_action(table, each)))
    buttons = {each.fields["ability"]: each for each in free}
    shown: dict[str, Ability] = {}
    for key in keys:
        rule, own = find_carried(table.house_rules, key), key in actor.sheet.abilities
        ability = (
            Ability(key, rule.name, rule.about, own, buttons.get(rule.key)) if rule else Ability(key, key, "", own)
        )
        shown.setdefault(ability.name, ability)
    return tuple(shown.values())


def on_the_turn(table: Table, viewer: Viewer, actor: Actor) -> tuple[Offered, ...]:
    """What takes one of the turn's actions, and so belongs on the form that declares them."""
    abilities = (each for each in offered(table, viewer, actor, SwitchAbility) if _takes_an_action(table, each))
    return (*offered(table, viewer, actor, TryWayOut), *abilities)


def _takes_an_action(table: Table, switch: Offered) -> bool:
    return terms_of(condition_called(table, switch.fields["ability"])).takes_action and not switch.fields.get("off")


def offered(table: Table, viewer: Viewer, actor: Actor, kind: type[Action]) -> tuple[Offered, ...]:
    buttons = (each for each in kind.buttons(table, actor) if not why_it_would_fail(table, viewer, each.action))
    return tuple(Offered(kind.kind, each.label, encode(each.action)) for each in buttons)


def _lasts(rule: Rule) -> str:
    terms = terms_of(rule)
    return f"It lasts {span(terms.seconds)}." if terms.seconds else ""
