"""Who is looking: the GM, a seat, or the table screen."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet

from campaign.db.prepared import prepared
from campaign.models import Campaign, Seat
from rules.engine.availability import NOTHING_PARKED, Parked
from rules.state.actor import Actor

Kind = Literal["gm", "seat", "screen"]


@dataclass(frozen=True)
class Viewer:
    kind: Kind
    campaign: Campaign
    seat: str = ""
    parked: Parked = NOTHING_PARKED  # for a screen that offers actions

    @property
    def gm(self) -> bool:
        return self.kind == "gm"

    @property
    def name(self) -> str:
        return self.seat or self.kind

    def plays(self, actor: Actor | None) -> bool:
        return self.gm or bool(actor and self.seat and actor.seat == self.seat and actor.player and not actor.archived)


def seat_cookie(campaign_id: UUID) -> str:
    return f"seat_{campaign_id.hex}"


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def find_viewer(kind: Kind, place: Any, *, user: Any, cookies: Mapping[str, str]) -> Viewer | None:
    """`place` is the route's campaign id, or the screen's token. Pages and sockets both come through here."""
    if kind == "seat":
        token = hashed(cookies.get(seat_cookie(place), ""))
        seats = _seat(place, token)
        return next((Viewer(kind, campaign, str(seat)) for (seat,) in seats for campaign in _campaign(place)), None)
    if kind == "gm":
        found = [each for each in _campaign(place) if each.gm_id == user.pk] if user.is_authenticated else []
    else:
        found = list(Campaign.objects.filter(screen_token=place))
    return next((Viewer(kind, campaign) for campaign in found), None)


@prepared
def _campaign(campaign_id: UUID) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id).order_by()


@prepared
def _seat(campaign_id: UUID, token_hash: str) -> QuerySet[Seat, tuple[UUID]]:
    return Seat.objects.filter(campaign=campaign_id, token_hash=token_hash).order_by().values_list("pk")
