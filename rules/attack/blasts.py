"""Grenades and other blasts: the throw, the scatter, and the zones."""

import math

from rules.attack.defending import defend
from rules.attack.firing import mark_attacked
from rules.attack.order import Order
from rules.attack.shot import Shot, blow_of, scale_gap, to_scale
from rules.attack.target_number import best_guard, throw_number
from rules.attack.weapons import armament
from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.words import one
from rules.core.doors import doors_in_view, with_door
from rules.core.fog import door_shows
from rules.core.masking import door_id, door_key
from rules.core.obstacles import CLEARANCE, between, found_in_the_fog, in_the_way, rounded, stopped_short, walled
from rules.core.skill_pools import roll_skill
from rules.dice.pools import Pool
from rules.engine.resolution import Resolution
from rules.harm.damage import strike
from rules.state.fight import Blast, Point
from rules.state.questions import Option, Question
from rules.state.results import Code, Result
from rules.state.sheet import Weapon
from rules.state.table import Table

_DIRECTIONS = ("long", "long and right", "short and right", "short", "short and left", "long and left")


def aim_point(table: Table, order: Order) -> Point | None:
    """Where on the map it is thrown; None if the map has no say."""
    if not (here := table.position(order.who)):
        return None
    if order.x is not None and order.y is not None:
        return order.x, order.y
    at = table.position(order.targets[0]) if order.targets else None
    # A charge against a door lies on the thrower's side of it.
    return rounded(between(at, here, CLEARANCE)) if at and door_key(order.targets[0]) else at


def zone_of(weapon: Weapon, metres: float) -> int | None:
    return next((zone for zone, (radius, _) in enumerate(weapon.zones) if metres <= radius), None)


def throw_blast(step: Resolution, order: Order, shot: Shot) -> None:
    aim, weapon = aim_point(step.table, order), shot.weapon
    if aim and not order.ignore_walls and (here := step.table.position(order.who)):
        aim = found_in_the_fog(step, here, aim)
    near = _caught(step, order, weapon, aim, (0, 0))
    defend(step, [shot.but(target=who) for who in near])
    reason, needed = shot.base[0] if shot.fixed is None else "the GM's number", throw_number(shot)
    total = roll_skill(step, shot.attacker, "attack", shot.pool, needed, reason)
    shot = shot.but(blow=shot.blow.given(sixes=step.last_sixes()))
    thrown = f"{step.actor(shot.attacker).name} throws {one(weapon.name)}: {total} against {needed}."
    offset, caught = (0.0, 0.0), near
    if total >= needed:
        step.tell(thrown, Result.of(Code.SUCCESS, "On target"), lead=True)
    else:
        offset, landing = _scatter(step, shot, aim)
        if aim and not order.ignore_walls:
            offset = _off_the_walls(step, aim, offset)
        step.tell(thrown, Result.of(Code.PARTIAL, f"Lands {landing}"), lead=True)
        caught = _caught(step, order, weapon, aim, offset)
        if not aim:
            caught = _ask_the_gm(step, order, weapon, caught, landing)
        defend(step, [shot.but(target=who) for who in caught if who not in near])
    if aim:
        radii = tuple(radius for radius, _ in weapon.zones)
        centre = (round(aim[0] + offset[0], 2), round(aim[1] + offset[1], 2))
        step.set_fight(blast=Blast(centre, radii, step.fight.round))
        caught = caught | _doors_caught(step, order, weapon, centre)
    for who in _in_turn(step, order, list(caught)):
        _hit(step, order, shot, who, caught[who], total, max(total - needed, 0))


def _in_turn(step: Resolution, order: Order, caught: list[str]) -> list[str]:
    """The hidden come last, or the numbers in the thrower's rolls would skip where they stood."""
    if step.replaying and not order.hidden_last:
        return caught
    if any(map(step.table.secret, caught)):
        step.inputs = step.inputs.but(fields=step.inputs.fields | {"hidden_last": True})
    return sorted(caught, key=step.table.secret)


def _caught(step: Resolution, order: Order, weapon: Weapon, aim: Point | None, offset: Point) -> dict[str, int]:
    table, combatants = step.table, step.fight.combatants
    if aim:
        places = {who: table.position(who) for who in step.fight.as_joined()}
        centre = (aim[0] + offset[0], aim[1] + offset[1])
    else:
        # With no map, each is taken to stand that far beyond the aim point, on the line of the throw.
        places, centre = {who: (order.apart.get(who, 0.0), 0.0) for who in order.targets}, offset
    zones = {
        who: zone_of(weapon, math.dist(centre, place))
        for who, place in places.items()
        if place and not (table.actors[who].finished or table.out(who) or combatants[who].aboard)
    }
    return {who: zone for who, zone in zones.items() if zone is not None and not shielded(table, order, centre, who)}


def _doors_caught(step: Resolution, order: Order, weapon: Weapon, centre: Point) -> dict[str, int]:
    """One that players cannot see is caught in secret."""
    caught = {}
    for key in doors_in_view(step.table, centre) if walled(step.table) and not order.ignore_walls else ():
        who, zone = door_id(key), zone_of(weapon, math.dist(centre, step.table.walls[key].middle))
        if zone is not None and who not in step.table.actors:
            step.table = with_door(step.table, who, hidden=not door_shows(step.table, key))
            caught[who] = zone
    return caught


def shielded(table: Table, order: Order, centre: Point, who: str) -> bool:
    """By a wall or a shut door. A blast goes over low cover."""
    at = table.position(who)
    return bool(at and not order.ignore_walls and in_the_way(table, centre, at, spared=door_key(who)))


def _scatter(step: Resolution, shot: Shot, aim: Point | None) -> tuple[Point, str]:
    dice = max(shot.reach.level, 1) if shot.reach else 1
    metres = step.roll("", "scatter", Pool.of("metres", DieCode(dice)))
    turns = (step.roll("", "direction", Pool.of("d6", ONE_DIE)) - 1) % 6
    thrower = step.table.position(shot.attacker)
    heading = math.atan2(aim[1] - thrower[1], aim[0] - thrower[0]) if aim and thrower else 0.0
    heading += math.radians(60 * turns)
    return (metres * math.cos(heading), metres * math.sin(heading)), f"{metres} m {_DIRECTIONS[turns]}"


def _off_the_walls(step: Resolution, aim: Point, offset: Point) -> Point:
    far = (aim[0] + offset[0], aim[1] + offset[1])
    if (rest := stopped_short(step.table, aim, far)) == far:
        return offset
    step.note(f"stopped by a wall after {round(math.dist(aim, rest), 1):g} m")
    return rest[0] - aim[0], rest[1] - aim[1]


def _ask_the_gm(step: Resolution, order: Order, weapon: Weapon, guess: dict[str, int], landing: str) -> dict[str, int]:
    zones = (Option(str(zone), f"Within {radius:g} m", str(code)) for zone, (radius, code) in enumerate(weapon.zones))
    options = (*zones, Option("clear", "Clear of it"))
    caught: dict[str, int] = {}

    def ask(who: str) -> None:
        text = f"It lands {landing}. How close is {step.actor(who).name}?"
        default = str(guess.get(who, "clear"))
        answer = step.ask(Question(f"zone/{who}", "", "choice", weapon.name, text, options, default))
        if answer != "clear":
            caught[who] = int(answer)

    step.together(dict.fromkeys(order.targets), ask)
    return caught


def _hit(step: Resolution, order: Order, shot: Shot, who: str, zone: int, throw: int, over: int) -> None:
    target, (radius, code) = step.actor(who), shot.weapon.zones[zone]
    guard = best_guard(step.table, shot.but(target=who))
    mark_attacked(step, who, guard.defence if guard else None)
    if guard and guard.total > throw:
        step.tell(
            f"{target.name} gets clear: {guard.total} beats {throw}.",
            Result.of(Code.SUCCESS, "Escapes"),
            about=[who],
        )
        return
    owner = armament(step.table, shot.attacker, shot.weapon.id)[0]
    weapon = shot.weapon.but(damage=code, name=f"{shot.weapon.name} within {radius:g} m")
    facts = shot.blow.facts.but(target=target, margin=over)
    larger = ZERO if facts.weapon_scale else scale_gap(owner, weapon, target)
    blow = to_scale(blow_of(step.table, order, shot.attacker, owner, weapon, facts), larger)
    strike(step, shot.attacker, who, blow, f"The blast catches {target.name}, within {radius:g} m.", about=[who])
