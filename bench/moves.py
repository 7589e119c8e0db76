"""What the people at a table do next, so that a fight with real dice goes on for as long as it is wanted."""

import random
from dataclasses import dataclass
from uuid import UUID

from campaign.models import Campaign
from combat.projection.snapshot import version_of
from combat.store import load_table
from rules.condition import Wound
from rules.table import Table
from rules.turns import due, turn_name


@dataclass(frozen=True)
class Move:
    by: str  # as `Viewer.name`
    kind: str
    fields: dict[str, object]
    version: str  # the one that it will make


def next_move(campaign_id: UUID) -> Move:
    campaign = Campaign.objects.get(pk=campaign_id)
    if campaign.pending.exists():
        raise RuntimeError("An attack stopped at a question, and so was not timed to its end.")
    by, kind, fields = _choose(load_table(campaign, campaign.encounter_id))
    return Move(by, kind, fields, version_of(campaign.epoch, campaign.counter + 1))


def _choose(table: Table) -> tuple[str, str, dict[str, object]]:
    assert table.fight
    places = table.fight.combatants
    if fallen := next((who for who in places if table.helpless(who)), None):
        return "gm", "override", {"who": fallen, "wound": int(Wound.HEALTHY), "stuns": 0, "unconscious_rounds": 0}
    if table.fight.phase == "choosing":
        return "gm", "choose-order", {"choice": "first"}
    if not (who := due(table)):
        return "gm", "next-round", {}
    actor = table.actors[who]
    target = random.choice([other for other in places if places[other].side != places[who].side])
    attack = {"who": who, "turn": turn_name(table, who), "weapon": actor.weapons[0].id, "targets": target}
    return actor.seat or "gm", "attack", attack | {"band": "medium"}
