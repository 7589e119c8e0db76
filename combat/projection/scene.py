"""What the regions are drawn from, read once for all viewers."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaign.db.prepared import prepared
from campaign.models import Seat
from combat.models import Encounter
from combat.projection.drafts import draft_cards
from combat.projection.features import Ping
from combat.projection.prompts import point_offers
from combat.projection.roster import roster
from combat.projection.visibility import public_name, sees_beat
from combat.storage import log
from combat.storage.unit_of_work import UnitOfWork
from combat.viewers import Viewer
from rules.base.values import decode
from rules.core.turns import due, waiting
from rules.flow.rounds import NextRound
from rules.state.actor import Actor
from rules.state.fight import Fight


class Scene:
    def __init__(self, work: UnitOfWork) -> None:
        self.campaign, self.table, self.pending, self.held_up = work.campaign, work.table, work.pending, work.held_up
        self.gm_lines, self.public_lines = log.latest(self.campaign, gm=True), log.latest(self.campaign, gm=False)
        self.can_redo = work.can_redo
        self.ping = _last_ping(self.table.fight)
        self.being_corrected = {pending.corrects for pending in self.pending}
        self.player_rolls = log.player_rolls(self.campaign)
        self.offers = point_offers(self.table, self.player_rolls)
        public = Viewer("screen", self.campaign)
        self.public_sides, self.public_cards = roster(self.table, public), on_show(public, self.public_lines)
        # Each seat, and the one that it is asking to be given.
        self.seats = {str(pk): str(claims or "") for pk, claims in _seats(self.campaign.pk)}
        self.drafts = draft_cards(self.campaign)
        self._seated: dict[str, list[Actor]] = {}
        for actor in sorted(self.table.actors.values(), key=lambda each: each.name):
            self._seated.setdefault(actor.seat, []).append(actor)
        self.due, self.publicly_due = due(self.table), due(self.table, public=True)
        # The next in line after the one who is acting, or after their squad.
        current = public_name(self.table, self.publicly_due)
        later = (who for who in waiting(self.table) if self.table.takes_turns(who))
        self.up_next = next((who for who in later if public_name(self.table, who) != current), "")

    def characters_of(self, seat: str) -> list[Actor]:
        return list(filter(Viewer("seat", self.campaign, seat).plays, self._seated.get(seat, ())))


def on_show(viewer: Viewer, lines: list[log.LogLine]) -> list[log.LogLine]:
    """For the result cards: the newest entry with dice in it.

    A round rolls over by itself, so the blow that ended it stays up, ahead of the new initiative.
    """
    lines = log.since_reset(lines)
    rolled = [line for line in lines if any(beat.rolls and sees_beat(viewer, beat) for beat in line.story)]
    if len(rolled) > 1 and rolled[0].kind == NextRound.kind and rolled[1].number == rolled[0].number - 1:
        return [rolled[1], rolled[0]]
    return rolled[:1]


def _last_ping(fight: Fight | None) -> Ping | None:
    stored = _ping(UUID(fight.id)) if fight and fight.mapped else []
    return next((decode(ping, Ping) for (ping,) in stored if ping), None)


@prepared
def _ping(encounter_id: UUID) -> QuerySet[Encounter, tuple[Any]]:
    return Encounter.objects.filter(pk=encounter_id).values_list("ping").order_by()


@prepared
def _seats(campaign_id: UUID) -> QuerySet[Seat, tuple[UUID, UUID | None]]:
    return Seat.objects.filter(campaign=campaign_id).values_list("pk", "claims")
