"""What brings a phone to the table: the link, its QR code, and the characters to pick from."""

from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest

from campaign.models import Campaign
from campaign.web.addresses import base_urls
from combat.projection.faces import Face, face_of
from combat.seats import party
from combat.storage.rows import load_table
from combat.viewers import Viewer
from rules.base.values import Value


class Playable(Value, frozen=True):
    id: str
    name: str
    kind: str
    holder: Literal["nobody", "this phone", "another phone"]
    face: Face


def playable(campaign: Campaign, seated: Viewer | None) -> list[Playable]:
    """Each has an emblem, since a picture is shown only to those with a place at the table."""
    found, table, onlooker = [], load_table(campaign, None), Viewer("screen", campaign)
    for pk, name, kind, seat in party(campaign).values_list("pk", "name", "kind", "seat"):
        own = seated and seated.seat == str(seat)
        actor = table.actors.get(str(pk))
        face = face_of(table, onlooker, actor).but(picture="") if actor else Face()
        found.append(
            Playable(str(pk), name, kind, "this phone" if own else "another phone" if seat else "nobody", face)
        )
    return found


def addresses(request: HttpRequest) -> dict[str, str]:
    """Where phones might reach this server, the likeliest first. The GM's own address is the last resort."""
    found, own = dict(base_urls(request.META["SERVER_PORT"])), request.build_absolute_uri("/").rstrip("/")
    if not (found and this_computer_only(own)):
        found.setdefault(own, "this browser's address")
    return found


def this_computer_only(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def join_link(campaign: Campaign) -> str:
    return f"{campaign.join_address}/join/{campaign.join_code}"


@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """As a data: address for an image."""
    return segno.make(link, micro=False).svg_data_uri(scale=8, border=3, light="#fff")
