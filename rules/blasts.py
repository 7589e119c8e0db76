"""Grenades and other blasts: the throw, the scatter, and the zones."""

import math

from rules.codes import ONE_DIE, DieCode
from rules.damage import strike
from rules.defending import defend
from rules.dice import Pool
from rules.fight import Blast, Defence, Point
from rules.firing import mark_attacked
from rules.odds import throw_number
from rules.play import Play
from rules.pools import roll_skill
from rules.questions import Option, Question
from rules.reactions import defender, lasting
from rules.refusal import Refusal
from rules.sheet import Weapon
from rules.shots import Order, Shot, armament, blow_of, damage_pool, scale_gap, with_accuracy
from rules.story import Result
from rules.table import Table

_DIRECTIONS = ("long", "long and right", "short and right", "short", "short and left", "long and left")


def aim_point(table: Table, order: Order) -> Point | None:
    """Where on the map it is thrown; None if the map has no say."""
    if not table.position(order.who):
        return None
    if order.x is not None and order.y is not None:
        return order.x, order.y
    return table.position(order.targets[0]) if order.targets else None


def zone_of(weapon: Weapon, metres: float) -> int | None:
    return next((zone for zone, (radius, _) in enumerate(weapon.zones) if metres <= radius), None)


def throw_blast(play: Play, order: Order, shot: Shot) -> None:
    aim, weapon = aim_point(play.table, order), shot.weapon
    if not aim and not order.targets:
        raise Refusal("Choose who the blast is aimed at.")
    near = _caught(play, order, weapon, aim, (0, 0))
    defend(play, [shot.but(target=who) for who in near])
    reason, needed = shot.base[0] if shot.fixed is None else "the GM's number", throw_number(shot)
    total = roll_skill(play, shot.attacker, "attack", shot.pool, needed, reason)
    thrown = f"{play.actor(shot.attacker).name} throws a {weapon.name}: {total} against {needed}."
    offset, caught = (0.0, 0.0), near
    if total >= needed:
        play.tell(thrown, Result("On target", "ok"), lead=True)
    else:
        offset, landing = _scatter(play, shot, aim)
        play.tell(thrown, Result(f"Lands {landing}", "warn"), lead=True)
        caught = _caught(play, order, weapon, aim, offset)
        if not aim:
            caught = _ask_the_gm(play, order, weapon, caught, landing)
        defend(play, [shot.but(target=who) for who in caught if who not in near])
    if aim:
        radii = tuple(radius for radius, _ in weapon.zones)
        centre = (round(aim[0] + offset[0], 2), round(aim[1] + offset[1], 2))
        play.set_fight(blast=Blast(centre, radii, play.fight.round))
    for who, zone in caught.items():
        _hit(play, order, shot, who, zone, total, max(total - needed, 0))


def _caught(play: Play, order: Order, weapon: Weapon, aim: Point | None, offset: Point) -> dict[str, int]:
    table, combatants = play.table, play.fight.combatants
    if aim:
        places = {who: table.position(who) for who in sorted(combatants, key=lambda who: combatants[who].joined)}
        centre = (aim[0] + offset[0], aim[1] + offset[1])
    else:
        # With no map, each is taken to stand that far beyond the aim point, on the line of the throw.
        places, centre = {who: (order.apart.get(who, 0.0), 0.0) for who in order.targets}, offset
    zones = {
        who: zone_of(weapon, math.dist(centre, place))
        for who, place in places.items()
        if place and not (table.actors[who].finished or combatants[who].out or combatants[who].aboard)
    }
    return {who: zone for who, zone in zones.items() if zone is not None}


def _scatter(play: Play, shot: Shot, aim: Point | None) -> tuple[Point, str]:
    dice = max(shot.reach.level, 1) if shot.reach else 1
    metres = play.roll("", "scatter", Pool.of("metres", DieCode(dice)))
    turns = (play.roll("", "direction", Pool.of("d6", ONE_DIE)) - 1) % 6
    thrower = play.table.position(shot.attacker)
    heading = math.atan2(aim[1] - thrower[1], aim[0] - thrower[0]) if aim and thrower else 0.0
    heading += math.radians(60 * turns)
    return (metres * math.cos(heading), metres * math.sin(heading)), f"{metres} m {_DIRECTIONS[turns]}"


def _ask_the_gm(play: Play, order: Order, weapon: Weapon, guess: dict[str, int], landing: str) -> dict[str, int]:
    zones = (Option(str(zone), f"Within {radius:g} m", str(code)) for zone, (radius, code) in enumerate(weapon.zones))
    options = (*zones, Option("clear", "Clear of it"))
    caught: dict[str, int] = {}

    def ask(who: str) -> None:
        text = f"It lands {landing}. How close is {play.actor(who).name}?"
        default = str(guess.get(who, "clear"))
        answer = play.ask(Question(f"zone/{who}", "", "choice", weapon.name, text, options, default))
        if answer != "clear":
            caught[who] = int(answer)

    play.together(dict.fromkeys(order.targets), ask)
    return caught


def _hit(play: Play, order: Order, shot: Shot, who: str, zone: int, throw: int, over: int) -> None:
    target, (radius, code) = play.actor(who), shot.weapon.zones[zone]
    made = lasting(play.table, defender(play.table, who))
    defence = Defence.EVADE if target.sheet.craft else Defence.DODGE
    mark_attacked(play, who, defence if defence in made else "")
    if defence in made and made[defence].total > throw:
        play.tell(
            f"{target.name} gets clear: {made[defence].total} beats {throw}.", Result("Escapes", "ok"), about=[who]
        )
        return
    owner = armament(play.table, shot.attacker, shot.weapon.id)[0]
    weapon = shot.weapon.but(damage=code, name=f"{shot.weapon.name} within {radius:g} m")
    damage, original = damage_pool(play.table, order, shot.attacker, owner, weapon)
    blow = blow_of(order, weapon, damage, scale_gap(owner, weapon, target))
    blow = with_accuracy(shot.but(blow=blow, accuracy_cap=min(shot.accuracy_cap, original)), over)
    strike(play, shot.attacker, who, blow, f"The blast catches {target.name}, within {radius:g} m.", about=[who])
