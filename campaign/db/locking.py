"""One writer at a time for each campaign."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from campaign.db.prepared import prepared
from campaign.models import Campaign

# Sent after the commit of an edit made outside play, with `campaign_id`.
campaign_edited = Signal()


@contextmanager
def locked(campaign_id: uuid.UUID) -> Iterator[Campaign]:
    """A transaction that holds the campaign. SQLite ignores the row lock; its IMMEDIATE transactions do the job."""
    with transaction.atomic():
        if not (found := _held(campaign_id)):
            raise Campaign.DoesNotExist
        yield found[0]


@prepared
def _held(campaign_id: uuid.UUID) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id).order_by()


@contextmanager
def editing(campaign_id: uuid.UUID) -> Iterator[Campaign]:
    """Wrap every write made outside play, or open screens and cached sheets will not see it."""
    with locked(campaign_id) as campaign:
        yield campaign
        Campaign.objects.filter(pk=campaign_id).update(counter=campaign.counter + 1, sheets_stamp=uuid.uuid4())
        transaction.on_commit(lambda: campaign_edited.send(Campaign, campaign_id=campaign_id), robust=True)
