"""Mending armour, craft and shut-down droids."""

from rules.actor import Actor
from rules.armour import wear_of
from rules.condition import Hull, Wear
from rules.play import Play
from rules.pools import roll_skill, skill_pool
from rules.refusal import Refusal
from rules.story import Result
from rules.switches import Level, level_name
from rules.turns import TurnAction, take_action
from rules.values import Value


class Job(Value, frozen=True):
    part: str
    name: str
    skill: str
    level: Level


def repair_jobs(actor: Actor) -> list[Job]:
    """What can be mended. The level of wear is also the level of difficulty: light is Easy, and so on."""
    jobs = [
        Job(piece.id, piece.name, "armor repair", Level(wear))
        for piece in actor.sheet.armour
        if Wear.UNDAMAGED < (wear := wear_of(actor, piece)) < Wear.DESTROYED
    ]
    if actor.condition.shut_down:
        jobs.append(Job("droid", "circuits", "droid repair", Level.MODERATE))
    if (craft := actor.sheet.craft) and not actor.finished:
        hull = actor.condition.hull
        needs = (("hull", hull.wear), ("shields", bool(hull.shields_blown)), ("controls", 2 * hull.controls_dead))
        jobs += [Job(part, part, craft.repair_skill, Level(level)) for part, level in needs if level]
    return jobs


class Repair(TurnAction, frozen=True):
    """With nobody named as `who`, the GM just marks it repaired."""

    kind = "repair"

    target: str = ""
    part: str = ""

    def resolve(self, play: Play) -> None:
        target = play.at_hand(self.who, self.target)
        job = next((job for job in repair_jobs(target) if job.part == self.part), None)
        if not job:
            raise Refusal(f"That part of {target.name} is sound, or past repair.")
        what = f"{target.name}'s {job.name}"
        if not self.who and play.inputs.by_gm:
            _mend(play, target, job)
            play.tell(f"{what}: marked repaired.", Result("Repaired", "ok"), about=[target.id])
            return
        mender, needed = take_action(play, self.who, self.actions), play.switches.difficulty(job.level)
        pool = skill_pool(play.table, self.who, job.skill)
        total = roll_skill(play, self.who, job.skill, pool, needed, level_name(job.level))
        if total >= needed:
            _mend(play, play.actor(target.id), job)
        result = Result("Repaired", "ok") if total >= needed else Result("Failure", "hurt")
        play.tell(f"{mender.name} works on {what}: {total} against {needed}.", result, about=[target.id])


def _mend(play: Play, target: Actor, job: Job) -> None:
    hull = target.condition.hull
    if job.part == "hull":
        # Shields, controls and ionization are jobs of their own, and a destroyed gun must be replaced.
        kept = ("shields_blown", "controls_dead", "ions", "frozen_until", "arcs", "destroyed")
        play.set_condition(target.id, hull=Hull(**{field: getattr(hull, field) for field in kept}))
    elif job.part == "shields":
        play.set_hull(target.id, shields_blown=0)
    elif job.part == "controls":
        play.set_hull(target.id, controls_dead=False)
    elif job.part == "droid":
        play.set_condition(target.id, shut_down=False)
    else:
        play.set_condition(target.id, armour={k: v for k, v in target.condition.armour.items() if k != job.part})
