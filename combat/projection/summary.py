"""A fight in figures, counted from the log as the viewer sees it."""

from collections import Counter, defaultdict

from combat.models import AMEND, LOG_FORMAT, Encounter, Entry, Status
from combat.projection.tags import Kind, Tag, state_tags
from combat.projection.visibility import seen_story, sees
from combat.storage.differences import rewound
from combat.storage.log import read_story
from combat.storage.rows import load_table
from combat.viewers import Viewer
from rules.base.values import Value
from rules.flow.points import SpendForcePoint
from rules.flow.rounds import EndFight, StartFight
from rules.state.story import Beat, Roll
from rules.state.table import Table
from rules.vehicles.hyperspace import Jump

_UNHURT = Tag("Unhurt", Kind.WELL)


_NOT_FEATS = ("initiative", "damage", "resistance", "death")


class Score(Value, frozen=True):
    """One combatant, or a whole squad."""

    name: str
    members: int
    endings: dict[Tag, int]
    counts: Counter[str]


class Summary(Value, frozen=True):
    rounds: int
    over: bool
    sides: dict[str, list[Score]]
    totals: Counter[str]
    complications: list[tuple[int, Roll]]  # with the round of each
    best: tuple[int, Beat, Roll] | None


def summarise(encounter: Encounter, viewer: Viewer) -> Summary:
    """An encounter that has been reset is summed up from its last start."""
    # A correction's work is in the entries that it rewrote.
    steps = viewer.campaign.entries.filter(status=Status.DONE).exclude(kind=AMEND)
    own = steps.filter(encounter=encounter).defer("changes", "revisions")
    start = own.filter(kind=StartFight.kind).last()
    own = own.filter(number__gte=start.number if start else 0)
    table = load_table(viewer.campaign, encounter.pk)
    over = bool(table.fight and table.fight.phase == "ended")
    if over and (end := own.filter(kind__in=(EndFight.kind, Jump.kind)).last()):
        own = own.filter(number__lte=end.number)
        later = steps.filter(number__gt=end.number, format=LOG_FORMAT).values_list("changes", flat=True)
        table = rewound(table, [change for changes in later for change in changes if _bodily(table, change[0])])
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    rolls: list[tuple[int, Beat, Roll]] = []
    for entry in own:
        for beat in _count_entry(counts, entry, viewer):
            rolls += [(entry.round, beat, roll) for roll in beat.rolls if roll.who]
    assert table.fight
    feats = (each for each in rolls if each[2].kind not in _NOT_FEATS)
    return Summary(
        rounds=table.fight.round,
        over=table.fight.phase == "ended",
        sides=_sides(table, viewer, counts, {roll.who: roll.name for _, _, roll in rolls}),
        totals=sum(counts.values(), Counter()),
        complications=[(number, roll) for number, _, roll in rolls if roll.thrown.complication != "none"],
        best=max(feats, key=lambda each: each[2].total, default=None),
    )


def _bodily(table: Table, path: list[str]) -> bool:
    """Healing since the fight must not change how it ended."""
    return path == ["clock"] or (path[0] == "actors" and path[1] in table.actors and path[2] == "condition")


def _count_entry(counts: dict[str, Counter[str]], entry: Entry, viewer: Viewer) -> tuple[Beat, ...]:
    """Returns the beats that were counted."""
    story = read_story(entry)
    # Spent alone, or put before an action by a correction, a Force Point is the entry's first beat.
    forced = entry.kind == SpendForcePoint.kind or entry.inputs.get("force_point")
    if forced and seen_story(viewer, story[:1]):
        counts[entry.inputs["fields"]["who"]]["force_points"] += 1
    seen = seen_story(viewer, story)
    for beat in seen:
        for roll in beat.rolls:
            count = counts[roll.who]
            count["character_points"] += len(roll.thrown.points)
            if roll.kind == "attack":
                count["attacks"] += 1
                if roll.total >= (roll.against or 0):
                    count["hits"] += 1
            elif roll.kind in ("damage", "resistance") and beat.result.lasting:
                count["dealt" if roll.kind == "damage" else "taken"] += 1
    return seen


def _sides(
    table: Table, viewer: Viewer, counts: dict[str, Counter[str]], rolled: dict[str, str]
) -> dict[str, list[Score]]:
    fight = table.fight
    assert fight
    # An ended fight no longer shows who fled.
    table = table.but(fight=fight.but(phase="acting"))
    groups: dict[str, dict[str, list[str]]] = {side: {} for side in fight.sides}
    for who in fight.as_joined():
        place = fight.combatants[who]
        if place.side in groups and sees(table, viewer, table.actors[who]):
            groups[place.side].setdefault(place.squad or who, []).append(who)
    sides = {
        side: [
            Score(
                fight.combatants[members[0]].squad or table.actors[members[0]].name,
                len(members),
                Counter(tag for who in members for tag in state_tags(table, viewer, table.actors[who]) or [_UNHURT]),
                sum((counts[who] for who in members), Counter()),
            )
            for members in squads.values()
        ]
        for side, squads in groups.items()
        if squads
    }
    listed = {who for squads in groups.values() for members in squads.values() for who in members}
    listed |= {who for who, actor in table.actors.items() if actor.sheet.is_object}
    for who, name in rolled.items():
        if who not in listed and counts[who].total():
            sides.setdefault("Elsewhere", []).append(Score(name, 1, {Tag("Gone", Kind.GONE): 1}, counts[who]))
    return sides
