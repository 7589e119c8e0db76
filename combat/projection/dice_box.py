"""The dice box: who can roll, against what, and with what odds."""

from typing import Any

from campaign.models import Character, Role
from combat.projection.asking import Choice, may, may_throw_real_dice
from combat.projection.options import OptionChoice, for_checks
from combat.projection.sheets import skill_names
from combat.projection.visibility import in_sight, knows_figures, marked_name, seen_due, sees_secrets
from combat.viewers import Viewer
from rules.actions import read_action
from rules.base.levels import Level, level_name
from rules.base.refusal import Refusal
from rules.base.values import Value
from rules.dice.throws import Dice
from rules.engine.changes import names_of
from rules.engine.inputs import Inputs
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.flow.ambush import Ambush
from rules.flow.checks import RollSkill
from rules.flow.contests import Oppose
from rules.flow.interactions import FAVOURS, UPPER_HANDS, interaction
from rules.flow.turns import OtherAction
from rules.state.actor import Actor
from rules.state.skills import split_skill
from rules.state.table import Table

_MOST_BUTTONS = 12


class Forecast(Value, frozen=True):
    dice: str = ""
    reasons: str = ""
    against: str = ""
    chance: float | None = None  # None if there is nothing to beat, or it would give away an NPC's dice
    refusal: str = ""


class Opponent(Value, frozen=True):
    """A button that rolls: the field that it sends, and what it says."""

    field: str
    value: str
    label: str
    forecast: Forecast


def box(table: Table, viewer: Viewer, who: str) -> dict[str, Any]:
    """`who` is the one whom the form opens on, if the viewer plays them."""
    mine = [
        actor for actor in in_sight(table, viewer) if viewer.plays(actor) and may(table, viewer, RollSkill(actor.id))
    ]
    if not viewer.gm:
        if not mine:
            raise Refusal("You have no character who can roll just now.")
        who = who if who in (actor.id for actor in mine) else mine[0].id
    actor = table.actors.get(who)
    return {
        "gm": viewer.gm,
        "who": who,
        "rollers": _listed(table, viewer, mine),
        "skills": skill_names(actor),
        "options": options_of(table, viewer, who),
        "levels": levels(table),
        "real_dice": may_throw_real_dice(table, viewer),
        "on_turn": bool(actor and table.combatant(who) and may(table, viewer, OtherAction(who))),
        "actions": table.habits(who).actions if actor else 1,
        "may_ambush": viewer.gm and bool(_ambushes(table, viewer)),
    }


def options_of(table: Table, viewer: Viewer, who: str) -> tuple[OptionChoice, ...]:
    actor = table.actors.get(who)
    return for_checks(table, viewer, actor) if actor and viewer.plays(actor) else ()


def levels(table: Table) -> list[tuple[int, str, int]]:
    return [(int(level), level_name(level), table.switches.difficulty(level)) for level in Level]


def call(table: Table, viewer: Viewer, who: str) -> dict[str, Any]:
    party = [actor for actor in in_sight(table, viewer) if actor.player and not actor.sheet.craft]
    one = who in (actor.id for actor in party)
    return {
        "party": [(actor.id, actor.name, actor.id == who or not one) for actor in party],
        "seated": any(actor.seat for actor in party),
        "skills": skill_names(),
        "levels": levels(table),
    }


def likely_starter(table: Table, viewer: Viewer) -> str:
    """For the GM: whoever has the turn, or else the first of the party who is able."""
    if not viewer.gm:
        return ""
    party = (actor.id for actor in in_sight(table, viewer) if actor.player and not table.helpless(actor.id))
    return seen_due(table, viewer) or next(party, "")


def contest(table: Table, viewer: Viewer, who: str, skill: str) -> dict[str, Any]:
    used = split_skill(skill)[0]
    others = [actor for actor in in_sight(table, viewer) if not actor.finished]
    return box(table, viewer, who) | {
        "skill": skill,
        "used": used,
        "how": interaction(used),
        "others": _listed(table, viewer, others),
        "upper_hands": UPPER_HANDS,
        "favours": FAVOURS,
    }


def opponents(table: Table, viewer: Viewer, inputs: Inputs) -> dict[str, Any]:
    """A button for each rung of the skill's ladder and for those nearest to hand, and the odds of any other."""
    who = inputs.fields.get("who", "")
    how = interaction(split_skill(inputs.fields.get("skill", ""))[0])
    chosen = inputs.fields.keys() & {"target", "target_dice"}

    def button(field: str, value: str, label: str) -> Opponent:
        return Opponent(field, value, label, forecast(table, viewer, inputs.but(fields=inputs.fields | {field: value})))

    ladder = [button("level", str(level), rung) for level, rung in enumerate(how.ladder)]
    people = [button("target", actor.id, marked_name(table, viewer, actor)) for actor in _nearest(table, viewer, who)]
    offered = [each for each in (*ladder, *people) if not each.forecast.refusal]
    first = forecast(table, viewer, inputs.but(fields=inputs.fields | {"level": 0}))
    return {
        "how": how,
        "starter": first,
        "ladder": [each for each in offered if each.field == "level"],
        "people": [each for each in offered if each.field == "target"],
        "chosen": forecast(table, viewer, inputs) if chosen and not first.refusal else None,
    }


def forecast(table: Table, viewer: Viewer, inputs: Inputs) -> Forecast:
    step = Resolution(table, inputs, Dice(lambda: 3))
    try:
        action = read_action(inputs)
        action.check(step)
        if isinstance(action, Oppose):
            return _of_a_contest(step, viewer, action)
        assert isinstance(action, RollSkill)
        action.pay(step)
        pool = action.roller(step).pool
        needed = action.needed(step, pool)[0]
    except Refusal as refusal:
        return Forecast(refusal=str(refusal))
    if needed is None:
        return Forecast(pool.size, pool.reasons)
    return Forecast(pool.size, pool.reasons, str(needed), min(chances_of(table, pool).at_least(needed), 1.0))


def ambushes(table: Table, viewer: Viewer) -> dict[str, list[tuple[str, float]]]:
    """For each side that could lie in wait: everyone else, and their chance of being surprised."""
    return {
        ambush.side: [(names_of(table, group), chance) for group, chance in ambush.chances(table).items()]
        for ambush in _ambushes(table, viewer)
    }


def _ambushes(table: Table, viewer: Viewer) -> list[Ambush]:
    each_side = (Ambush(side=side) for side in (table.fight.sides if table.fight else ()))
    return [ambush for ambush in each_side if may(table, viewer, ambush)]


def _of_a_contest(step: Resolution, viewer: Viewer, action: Oppose) -> Forecast:
    chance, ours = action.chance(step), action.starter(step).pool
    if action.level is not None:
        return Forecast(ours.size, ours.reasons, str(action.needed(step, ours)[0]), chance)
    other = action.other(step)
    if other.who and not knows_figures(viewer, step.actor(other.who)):
        return Forecast(ours.size, ours.reasons)
    return Forecast(ours.size, ours.reasons, other.pool.size if other.pool.code.dice else "0", chance)


def _nearest(table: Table, viewer: Viewer, who: str) -> list[Actor]:
    """The other side first, and one for a whole squad."""
    places = table.fight.combatants if table.fight else {}
    starter, found = table.actors.get(who), dict[str, Actor]()
    for actor in in_sight(table, viewer):
        if actor.id != who and not (actor.sheet.craft or table.helpless(actor.id)):
            found.setdefault(places[actor.id].squad or actor.id if actor.id in places else actor.id, actor)
    players_start = bool(starter and starter.player)
    return sorted(found.values(), key=lambda actor: actor.player == players_start)[:_MOST_BUTTONS]


def _listed(table: Table, viewer: Viewer, present: list[Actor]) -> dict[str, list[Choice]]:
    """For a list with headings. The GM's goes on to the whole cast, and the templates."""
    groups = {"At the table": [Choice(actor.id, marked_name(table, viewer, actor)) for actor in present]}
    if sees_secrets(viewer):
        here = [actor.id for actor in in_sight(table, viewer)]
        rows = Character.objects.filter(campaign=viewer.campaign, archived=False, role__in=(Role.NPC, Role.TEMPLATE))
        for pk, name, role in rows.exclude(pk__in=here).order_by("role", "name").values_list("pk", "name", "role"):
            groups.setdefault("Templates" if role == Role.TEMPLATE else "The cast", []).append(Choice(str(pk), name))
    return groups
