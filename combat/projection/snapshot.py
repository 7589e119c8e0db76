"""Every region of every screen, at one version."""

from uuid import UUID

import msgspec

from campaign.db.locking import locked
from campaign.models import Campaign
from combat.projection.asking import parked_on
from combat.projection.gm import gm_regions
from combat.projection.players import public_regions, seat_regions
from combat.projection.scene import Scene
from combat.projection.screen import screen_regions
from combat.storage.unit_of_work import UnitOfWork
from combat.viewers import Viewer
from rules.base.values import Value


class Snapshot(Value, frozen=True):
    """Each region is kept as the JSON that sockets send. As text, one dash or curly quote would triple its size."""

    epoch: str
    counter: int
    screen_token: str
    public: dict[str, bytes]  # rendered once, for every seat and the table screen
    private: dict[str, dict[str, bytes]]  # by viewer

    @property
    def version(self) -> str:
        return f"{self.epoch}.{self.counter}"

    def has_reached(self, version: str) -> bool:
        epoch, _, counter = version.partition(".")
        return epoch == self.epoch and self.counter >= int(counter)

    def is_past(self, other: "Snapshot") -> bool:
        return self.epoch == other.epoch and self.counter > other.counter

    def seen_by(self, viewer: Viewer) -> dict[str, str] | None:
        regions = self.sent_to(viewer)
        return None if regions is None else {name: msgspec.json.decode(each) for name, each in regions.items()}

    def sent_to(self, viewer: Viewer) -> dict[str, bytes] | None:
        """None once their seat has been freed, or the screen's link revoked."""
        own = self.private.get(viewer.name)
        if own is None or (viewer.kind == "screen" and viewer.campaign.screen_token != self.screen_token):
            return None
        return own if viewer.gm else self.public | own


def version_of(epoch: UUID, counter: int) -> str:
    return f"{epoch.hex}.{counter}"


def take_snapshot(work: UnitOfWork, *, with_screen: bool = True) -> Snapshot:
    campaign, scene = work.campaign, Scene(work)
    screen, parked = Viewer("screen", campaign), parked_on(scene.table, scene.pending)
    gm = Viewer("gm", campaign, parked=parked)
    private = {"gm": gm_regions(scene, gm)}
    if with_screen:
        private["screen"] = screen_regions(scene, screen)
    for seat in scene.seats:
        private[seat] = seat_regions(scene, Viewer("seat", campaign, seat, parked))
    public, own = _json(public_regions(scene, screen)), {name: _json(each) for name, each in private.items()}
    return Snapshot(campaign.epoch.hex, campaign.counter, campaign.screen_token, public, own)


def current_snapshot(campaign_id: UUID) -> Snapshot | None:
    try:
        with locked(campaign_id) as campaign:
            return take_snapshot(UnitOfWork(campaign))
    except Campaign.DoesNotExist:
        return None


def _json(regions: dict[str, str]) -> dict[str, bytes]:
    # The encoder takes no subclass of str, and leaves room to spare in what it returns.
    return {name: memoryview(msgspec.json.encode(str(html))).tobytes() for name, html in regions.items()}
