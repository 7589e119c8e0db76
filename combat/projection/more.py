"""The “More” dialog: everything but an attack that someone might do now."""

from collections import defaultdict
from typing import Any, Literal, get_args

from combat.projection.asking import choices, may, may_throw_real_dice, why_it_would_fail, why_not
from combat.projection.brawls import grip, rehearsal
from combat.projection.options import for_checks, for_reactions, for_skills
from combat.projection.powers import power_forms
from combat.projection.roster import gauges
from combat.projection.sheets import skill_names
from combat.projection.stations import consoles
from combat.projection.visibility import in_sight, knows_well
from combat.projection.vocabulary import percent
from combat.viewers import Viewer
from rules.advancement.dark_side import CallOnTheDarkSide
from rules.attack.reactions import React
from rules.base.refusal import Refusal
from rules.base.values import Value, encode
from rules.brawls.footing import Snatch
from rules.chases.hauls import Haul
from rules.core.shielding import thinning
from rules.core.skill_pools import skill_draft, skill_pool
from rules.core.turns import take_action, turn_name
from rules.dice.pools import Pool
from rules.engine.amounts import with_shifts
from rules.engine.availability import available_buttons
from rules.engine.modifiers import chances_of
from rules.engine.numbers import cost_of
from rules.engine.options import ticks_of
from rules.engine.ticking import open_ticks
from rules.flow.checks import RollSkill
from rules.flow.movement import Move, move_of
from rules.flow.turns import Declare, OtherAction
from rules.healing.medpacs import GOALS, Treat, first_aid_pool, treatment
from rules.healing.repairs import Repair, repair_jobs, repair_needs
from rules.state.actor import Actor
from rules.state.fight import Defence, Station
from rules.state.table import Table
from rules.vehicles.crew import Board
from rules.vehicles.shields import AngleShields, ReactWithShields


class CommandButton(Value, frozen=True):
    """A button: what it says, and what it sends."""

    kind: str
    label: str
    fields: dict[str, Any]


class Task(Value, frozen=True):
    """A treatment or a repair, with the number that its roll needs."""

    label: str
    needs: int
    why: str
    fields: dict[str, str]
    with_options: tuple[tuple[str, int], ...] = ()  # those that change the number
    odds: str = ""


def more_dialog(table: Table, viewer: Viewer, actor: Actor, *, actions: int, as_squad: bool) -> dict[str, Any]:
    """`actions` is the declaration that goes with the first action of the turn."""
    who, place, aboard = actor.id, table.combatant(actor.id), table.craft_of(actor.id)
    acting = {"who": who, "actions": actions, "turn": turn_name(table, who) if place else ""}
    seen = in_sight(table, viewer)
    near = [other for other in seen if table.at_hand(who, other.id)]
    squad, waiting = as_squad and viewer.gm, why_not(table, viewer, OtherAction(who))
    buttons = _buttons(table, viewer, actor, acting)
    treatments, untreatable = _treatments(table, viewer, actor, near, actions)
    repairs = _repairs(table, viewer, actor, near, actions)
    fleet = [other for other in near if other.sheet.craft and _may_board(table, viewer, actor, other)]
    angling = (AngleShields(who), ReactWithShields(who)) if aboard else ()
    shields_by = next((way.kind for way in angling if may(table, viewer, way)), "")
    return {
        "gm": viewer.gm,
        "name": actor.name,
        "acting": acting,
        "in_fight": bool(place),
        "waiting": waiting,
        "declaring": may(table, viewer, Declare(who)),
        "real_dice": may_throw_real_dice(table, viewer),
        "squad": place.squad if place and squad else "",
        "buttons": buttons | {"move": buttons["squad move"]} if squad else buttons,
        "move": move_of(table, actor) if not aboard and may(table, viewer, Move(who, squad=squad)) else None,
        "shields": gauges(table, aboard).shields if aboard and shields_by else {},
        "shields_by": shields_by,
        "thinning": aboard and thinning(table, aboard),
        "consoles": consoles(table, viewer, actor, actions),
        "medpacs": None if actor.sheet.craft or waiting else actor.medpacs_left,
        "treatments": treatments,
        "untreatable": untreatable,
        "powers": power_forms(table, viewer, actor, [other for other in seen if other is not actor], actions),
        "may_call_the_dark_side": may(table, viewer, CallOnTheDarkSide(who)),
        "skills": skill_names(actor) if may(table, viewer, RollSkill(who)) else [],
        "check_options": for_checks(table, viewer, actor),
        **_reacting(table, viewer, actor),
        "hauls": may(table, viewer, Haul(who, "high")),
        "repairs": repairs,
        "repair_options": for_skills(table, viewer, actor, (task.why for task in repairs)),
        "medpac_options": for_skills(table, viewer, actor, ["first aid"] if treatments else []),
        "grip": grip(table, viewer, actor),
        "may_snatch": may(table, viewer, Snatch(who)),
        "fleet": choices(fleet),
        "berth": (_likely_craft(table, actor, fleet), place.station) if place else None,
    }


def _buttons(table: Table, viewer: Viewer, actor: Actor, acting: dict[str, Any]) -> dict[str, list[CommandButton]]:
    """By group. One that moves the fight on names the turn, so that a late tap is refused."""
    groups: dict[str, list[CommandButton]] = defaultdict(list)
    for button in available_buttons(table, actor, by_gm=viewer.gm, parked=viewer.parked):
        fields = encode(button.action)
        sent = acting | fields if button.action.moves_on or hasattr(button.action, "actions") else fields
        groups[button.group].append(CommandButton(button.action.kind, button.label, sent))
    return groups


def _reacting(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    """For a reaction that is declared ahead, with an option."""
    defences = [each for each in Defence if ticks_of(table, actor) and may(table, viewer, React(actor.id, each))]
    return {
        "defences": {
            each.value: each.label.capitalize() for each in defences if for_reactions(table, viewer, actor, [each])
        },
        "reaction_options": for_reactions(table, viewer, actor, defences),
    }


def _treatments(
    table: Table, viewer: Viewer, medic: Actor, patients: list[Actor], actions: int
) -> tuple[list[Task], list[str]]:
    """What a medpac could do, the medic's own kind first; and why it can do nothing for the others who need it."""
    tasks, reasons = [], []
    for patient in sorted(patients, key=lambda each: each.player != medic.player):
        if patient.finished and not patient.player:
            continue
        for goal in GOALS:
            try:
                needs, why = treatment(table, patient, goal)
            except Refusal as refusal:
                if goal == "heal" and patient.condition.wound:
                    reasons.append(str(refusal))
                continue
            if reason := why_it_would_fail(
                table, viewer, Treat(medic.id, actions=actions, target=patient.id, goal=goal)
            ):
                reasons.append(reason)
            else:
                label = f"{goal.capitalize()} {patient.name}"
                pool = first_aid_pool(_once_paid(table, medic, actions, "a medpac"), medic.id, patient.id)
                task = Task(label, needs, why, {"target": patient.id, "goal": goal}, odds=_odds(table, pool, needs))
                tasks.append(_by_our_rules(table, viewer, medic, "first aid", task))
    return tasks, list(dict.fromkeys(reasons))


def _repairs(table: Table, viewer: Viewer, mender: Actor, near: list[Actor], actions: int) -> list[Task]:
    tasks = []
    for owner in near:
        if not (knows_well(viewer, owner) or owner is table.craft_of(mender.id) or _allied(table, mender, owner)):
            continue
        for job in repair_jobs(owner):
            if not why_it_would_fail(table, viewer, Repair(mender.id, actions=actions, target=owner.id, part=job.part)):
                label, needs = f"{owner.name}'s {job.name}", repair_needs(table, owner, job)[0]
                pool = skill_pool(_once_paid(table, mender, actions, "a repair"), mender.id, job.skill)
                task = Task(
                    label, needs, job.skill, {"target": owner.id, "part": job.part}, odds=_odds(table, pool, needs)
                )
                tasks.append(_by_our_rules(table, viewer, mender, job.skill, task).but(why=job.skill))
    return tasks


def _by_our_rules(table: Table, viewer: Viewer, actor: Actor, skill: str, task: Task) -> Task:
    """With what the table's rules do to its number, and what each option would."""

    def shifted(ticked: dict[str, int]) -> tuple[int, str]:
        pool = skill_pool(table.but(ticked={actor.id: ticked}), actor.id, skill)
        return with_shifts(table.switches, pool, task.needs, task.why)

    needs, why = shifted({})
    options = [
        (f"{tick.label} at {amounts[-1]}" if tick.terms.amount else tick.label, shifted({tick.key: amounts[-1]})[0])
        for tick, amounts in open_ticks(table, skill_draft(table, actor.id, skill).facts, by_gm=viewer.gm)
    ]
    return task.but(needs=needs, why=why, with_options=tuple(each for each in options if each[1] != needs))


def _once_paid(table: Table, actor: Actor, actions: int, task: Literal["a medpac", "a repair"]) -> Table:
    step = rehearsal(table, actor)
    take_action(step, actor.id, actions, cost=cost_of(table, actor.id, task))
    return step.table


def _odds(table: Table, pool: Pool, needs: int) -> str:
    needs = with_shifts(table.switches, pool, needs, "")[0]
    return f"{pool.size}: {percent(chances_of(table, pool).at_least(needs))}"


def _allied(table: Table, one: Actor, other: Actor) -> bool:
    ours, theirs = table.combatant(one.id), table.combatant(other.id)
    return bool(ours and theirs and ours.side == theirs.side)


def _may_board(table: Table, viewer: Viewer, actor: Actor, craft: Actor) -> bool:
    boardings = (Board(actor.id, craft=craft.id, station=station) for station in get_args(Station))
    return bool(table.combatant(actor.id)) and any(may(table, viewer, boarding) for boarding in boardings)


def _likely_craft(table: Table, actor: Actor, fleet: list[Actor]) -> str:
    """The one that they are aboard, or else the first of their own side."""
    assert table.fight
    places, mine = table.fight.combatants, table.fight.combatants[actor.id]
    return mine.aboard or next((craft.id for craft in fleet if places[craft.id].side == mine.side), "")
