"""Keeping an area's condition on those who are in it."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rules.base.durations import ROUND
from rules.core.conditions import as_effect, put_on, terms_of, under
from rules.core.obstacles import in_the_way, nearest_on
from rules.core.reach import shut_in
from rules.core.ways import way_round
from rules.engine.changes import tell_of
from rules.engine.resolution import Resolution
from rules.engine.triggers import fire_triggers
from rules.state.actor import Actor
from rules.state.areas import Area
from rules.state.carrying import MOST_ON_A_SHEET, find_carried
from rules.state.effect import Course, Effect
from rules.state.fight import Point
from rules.state.rule import Rule, clauses_of
from rules.state.table import Table


def lingers(rule: Rule) -> bool:
    """Flames and poison go with whoever leaves: they have an end of their own."""
    terms, triggers = terms_of(rule), (each.trigger for each in clauses_of((rule,)) if each.trigger)
    return bool(terms.way_out or terms.once or any(trigger.save and trigger.save.ends_it for trigger in triggers))


def areas_out_of_date(table: Table) -> Iterator[str]:
    for key, area in table.fight.areas.items() if table.fight else ():
        if _has_cleared(table, area) or area.inside != _inside(table, area):
            yield key


def update_area(step: Resolution, key: str) -> None:
    table, area = step.table, step.fight.areas[key]
    if _has_cleared(table, area):
        step.set_fight(areas={other: each for other, each in step.fight.areas.items() if other != key})
        step.tell(f"{area.name} clears from the map.", secret=True)
        return
    inside = _inside(table, area)
    step.set_fight(areas=step.fight.areas | {key: area.but(inside=inside)})
    _catch(step, area, [who for who in inside if who not in area.inside], f"in an area of {area.name}")


def pass_through_areas(step: Resolution, mover: str, start: Point | None, *, straight: bool) -> None:
    """After a move. An area that it only crossed does what it does at once, or leaves what lingers."""
    end = step.table.position(mover)
    if not (step.fight.areas and start and end and start != end):
        return
    way = (not straight and way_round(step.table, start, end)) or [start, end]
    for area in step.fight.areas.values():
        rule = find_carried(step.table.house_rules, area.condition)
        if not (rule and (lingers(rule) or _acts_at_once(rule))):
            continue
        # Whoever began the move in it or ends it there is the business of `update_area`.
        settled, crossed = {*area.inside, *_inside(step.table, area)}, list[str]()
        for spot in (nearest_on(*leg, area.centre) for leg in pairwise(way)):
            crossed += _inside(step.table.with_combatant(mover, position=spot), area)
        _catch(
            step, area, [who for who in dict.fromkeys(crossed) if who not in settled], f"passing through {area.name}"
        )


def _acts_at_once(rule: Rule) -> bool:
    return any(each.trigger and each.trigger.on in ("being put on", "each round") for each in clauses_of((rule,)))


def _catch(step: Resolution, area: Area, group: list[str], how: str) -> None:
    table = step.table
    if not (rule := find_carried(table.house_rules, area.condition)):
        return
    caught = [who for who in group if _can_be_caught(table, step.actor(who), rule)]
    for who in caught:
        put_on(step, who, _effect(table, area, rule))
    if caught:
        tell_of(step, caught, how)
        fire_triggers(step)


def _can_be_caught(table: Table, actor: Actor, rule: Rule) -> bool:
    in_play = not (actor.finished or table.out(actor.id))
    return in_play and not under(actor, rule.key) and len(actor.condition.effects) < MOST_ON_A_SHEET


def out_of_their_area(table: Table) -> Iterator[str]:
    return (who for who, actor in table.actors.items() if actor.condition.effects and _due(table, who) is not None)


def leave_the_area(step: Resolution, who: str) -> None:
    step.set_condition(who, effects=_due(step.table, who))


def _due(table: Table, who: str) -> tuple[Effect, ...] | None:
    """Their effects, if any that came from an area should end, or now last as long as another area does."""
    effects, fight, kept = table.actors[who].condition.effects, table.fight, []
    for effect in effects:
        # The GM may be preparing another encounter, which has no say over those on the table.
        if not effect.course.area_in or (fight and fight.id not in (effect.course.area_in, table.encounter)):
            kept.append(effect)
            continue
        areas = fight.areas.values() if fight else ()
        if ends := [_until(table, area) for area in areas if who in area.inside and area.condition == effect.id]:
            kept.append(effect.but(until=max(ends, key=lambda end: math.inf if end is None else end)))
    return None if tuple(kept) == effects else tuple(kept)


def _effect(table: Table, area: Area, rule: Rule) -> Effect:
    assert table.fight
    effect, course = as_effect(table, rule), Course(area.figure, area.damage)
    if lingers(rule):
        return effect.but(course=course)
    return effect.but(until=_until(table, area), course=course.but(area_in=table.fight.id))


def _until(table: Table, area: Area) -> int | None:
    assert table.fight
    return None if area.last_round is None else table.clock + (area.last_round - table.fight.round + 1) * ROUND


def _has_cleared(table: Table, area: Area) -> bool:
    return bool(table.fight and area.last_round is not None and table.fight.round > area.last_round)


def _inside(table: Table, area: Area) -> tuple[str, ...]:
    """Walls keep it out, and so does a hull. It works on craft only if nobody in sight is on foot."""
    fight = table.fight
    if not (fight and fight.running and fight.mapped and fight.id == table.encounter):
        return ()
    places = fight.combatants
    in_play = [who for who in places if not (table.actors[who].sheet.is_object or table.out(who) == "fled")]
    craft = {who for who in in_play if table.actors[who].sheet.craft}
    on_foot = any(not (who in craft or places[who].aboard or table.hidden(who)) for who in in_play)
    found = []
    for who in fight.as_joined(in_play):
        at = table.position(who)
        if not at or math.dist(at, area.centre) > area.radius:
            continue
        if not ((on_foot and who in craft) or shut_in(table, who) or in_the_way(table, area.centre, at)):
            found.append(who)
    return tuple(found)
