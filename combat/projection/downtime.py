"""What the GM must know before time passes: who is hurt, what rest risks, and what needs mending."""

from typing import Any

from campaign.models import Campaign
from combat.models import AMEND, LOG_FORMAT, Entry, Status
from combat.projection.asking import may
from combat.projection.prompts import Purchase, can_take_a_point, prompts, purchases
from combat.projection.tags import Tag, state_tags
from combat.storage import log
from combat.storage.rows import load_table
from combat.viewers import Viewer
from rules.base.codes import ZERO
from rules.base.durations import DAY, HOUR, MINUTE
from rules.base.values import Value, decode
from rules.core.skill_pools import skill_pool
from rules.force.last_gasp import powers_while_down
from rules.force.using import UsePower
from rules.healing.downtime import PassTime
from rules.healing.medpacs import Treat
from rules.healing.repairs import Job, Repair, repair_jobs, repair_needs
from rules.healing.resting import days_of_rest, healing_pool, rest_risk
from rules.state.actor import Actor
from rules.state.health import Wound
from rules.state.story import Story
from rules.state.table import Table

CARES = {"rest": "Rest", "bacta": "Bacta", "healed": "Just healed", "none": "No care"}
QUICK_PICKS = {"A minute's rest": MINUTE, "An hour": HOUR, "A night": 8 * HOUR, "A day": DAY, "A week": 7 * DAY}


class Outlook(Value, frozen=True):
    """What rest holds for someone who is wounded."""

    dice: str
    days_rested: int
    days_needed: int
    one_roll: float
    whole_rest: float
    over_at: int


class Patient(Value, frozen=True):
    id: str
    name: str
    tags: tuple[Tag, ...]
    outlook: Outlook | None  # none in a tank, or with only stuns to sleep off
    dying: bool
    care: str


class Mending(Value, frozen=True):
    owner: Actor
    job: Job
    needs: int
    why: str
    menders: tuple[tuple[str, str], ...]


class Passage(Value, frozen=True):
    """The last time that passed, while the clock stands where it left it."""

    id: str = ""
    start: int = 0
    until: int = 0
    care: dict[str, str] = {}
    stopped_because: str = ""


class Step(Value, frozen=True):
    id: str
    story: Story
    points: tuple[str, ...]  # the rolls that can take a Character Point
    undo: str
    purchases: dict[str, list[Purchase]]  # by roll


def downtime_page(viewer: Viewer) -> dict[str, Any]:
    campaign = viewer.campaign
    table, passage = load_table(campaign, campaign.encounter_id), last_passage(campaign)
    return {
        "campaign": campaign,
        "clock": table.clock,
        "fight_in_the_way": table.fight.name if table.fight and not may(table, viewer, PassTime()) else "",
        "daily_healing": table.switches.daily_healing,
        "passage": passage,
        "step": downtime_step(campaign, table, passage),
        "patients": patients(table, viewer, passage),
        "dead": [actor.name for actor in cast(table) if _lately_dead(actor, passage)],
        "broken": [actor.name for actor in cast(table) if actor.sheet.droid and _is_damaged(actor)],
        "hurt_extras": [actor for actor in table.actors.values() if actor.extra and actor.condition.wound],
        "carers": [*able(table), *(actor for actor in cast(table) if powers_while_down(table, actor))],
        "medics": hands_for(table, "medicine"),
        "mendings": mendings(table),
        "prompts": prompts(table, viewer, list(campaign.pending.all())),
        "trainees": [
            (hero, hero.career.training) for hero in cast(table) if hero.career.training and not hero.finished
        ],
        "cares": CARES,
        "quick_picks": QUICK_PICKS,
    }


def cast(table: Table) -> list[Actor]:
    """Everyone but the extras and the archived, the party first."""
    lasting = (actor for actor in table.actors.values() if not (actor.extra or actor.archived))
    return sorted(lasting, key=lambda actor: (not actor.player, actor.name))


def last_passage(campaign: Campaign) -> Passage:
    steps = campaign.entries.filter(status=Status.DONE, format=LOG_FORMAT, clock=campaign.clock)
    entry = steps.filter(kind=PassTime.kind).last()
    if not entry:
        return Passage()
    action = decode(entry.inputs.get("fields", {}), PassTime)
    start = next((before for path, before, _ in entry.changes if path == ["clock"]), entry.clock)
    why = "".join(log.read_story(entry)[0].notes)
    return Passage(str(entry.pk), start, action.ends_at(start), dict(action.care), why)


def last_step(campaign: Campaign) -> Entry | None:
    """The step that undo would take back."""
    return campaign.entries.filter(status=Status.DONE).last()


def downtime_step(campaign: Campaign, table: Table, passage: Passage) -> Step | None:
    """The last step, if it belongs to this downtime. A correction is shown as the step that it corrected."""
    entry, newest = campaign.entries.filter(status=Status.DONE).exclude(kind=AMEND).last(), last_step(campaign)
    if not (entry and newest and (passage.id or entry.kind in (Repair.kind, Treat.kind, UsePower.kind))):
        return None
    line = log.LogLine(entry)
    beats = [beat for beat in line.story if not beat.folded] if log.can_correct(campaign, line) else []
    points = tuple(roll.key for beat in beats for roll in beat.rolls if can_take_a_point(table, line, roll))
    to_buy = {roll.key: purchases(table, line, beat, roll) for beat in beats for roll in beat.rolls}
    return Step(line.id, line.story, points, str(newest.pk), to_buy)


def patients(table: Table, viewer: Viewer, passage: Passage) -> list[Patient]:
    found = []
    for actor in cast(table):
        condition = actor.condition
        hurt = condition.wound or table.stuns_counted(actor) or condition.wakes_at is not None
        if hurt and not (actor.finished or (actor.sheet.droid and condition.wound)):
            outlook = _outlook(table, actor) if condition.wound and condition.bacta_until is None else None
            dying = bool(outlook) and condition.wound is Wound.MORTALLY_WOUNDED
            # Bacta and healing are done once; rest and neglect go on, until they leave someone dying.
            care = "" if dying and condition.wound_since > passage.start else passage.care.get(actor.id, "")
            care = care if care in ("rest", "none") else "" if dying else "rest"
            found.append(Patient(actor.id, actor.name, tuple(state_tags(table, viewer, actor)), outlook, dying, care))
    return found


def _is_damaged(droid: Actor) -> bool:
    return bool(droid.condition.wound or droid.condition.shut_down) and not droid.finished


def _lately_dead(actor: Actor, passage: Passage) -> bool:
    """A hero is shown until they are archived, and an NPC only if this time passing killed them."""
    killed = actor.condition.wound is Wound.KILLED
    return killed and (actor.player or (bool(passage.id) and actor.condition.wound_since >= passage.start))


def able(table: Table) -> list[Actor]:
    return [actor for actor in cast(table) if not (actor.sheet.craft or table.helpless(actor.id))]


def hands_for(table: Table, skill: str) -> tuple[tuple[str, str], ...]:
    """Who could roll it, with their dice, the best first."""
    pools = [(actor, skill_pool(table, actor.id, skill)) for actor in able(table)]
    pools.sort(key=lambda each: (not each[0].player, -each[1].code.in_pips))
    return tuple((actor.id, f"{actor.name}, {pool.size}") for actor, pool in pools if pool.code > ZERO)


def mendings(table: Table) -> list[Mending]:
    return [
        Mending(owner, job, *repair_needs(table, owner, job), hands_for(table, job.skill))
        for owner in cast(table)
        for job in repair_jobs(owner)
    ]


def _outlook(table: Table, patient: Actor) -> Outlook:
    since, needed = patient.condition.resting_since, days_of_rest(table, patient)
    rested = (table.clock - since) // DAY
    over_at = since + max(needed, rested + 1) * DAY
    return Outlook(healing_pool(table, patient).size, rested, needed, *rest_risk(table, patient), over_at)
