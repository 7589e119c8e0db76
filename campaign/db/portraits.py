"""Giving a character or craft a picture, and taking it away."""

from campaign.db.locking import editing
from campaign.models import Character, Craft, Portrait, Role


def set_portrait(row: Character | Craft, jpeg: bytes | None) -> None:
    """A template's copies change with it, if they shared its picture. A picture that nobody has is deleted."""
    with editing(row.campaign_id) as campaign:
        rows = type(row).objects.filter(campaign=campaign)
        old = rows.values_list("portrait", flat=True).get(pk=row.pk)
        row.portrait = Portrait.objects.create(campaign=campaign, jpeg=jpeg) if jpeg else None
        rows.filter(pk=row.pk).update(portrait=row.portrait)
        if old and row.role == Role.TEMPLATE:
            rows.filter(role=Role.EXTRA, portrait=old).update(portrait=row.portrait)
        campaign.portraits.filter(pk=old, character=None, craft=None).delete()
