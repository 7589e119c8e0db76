"""What follows an edit made outside play: the table is put in order, and every screen is told."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from campaign.db.locking import campaign_edited, locked
from campaign.models import Campaign
from combat.commands.acting import settle_the_table
from combat.commands.answering import try_parked_again
from combat.live.push import push_after_commit
from combat.storage.unit_of_work import UnitOfWork


@receiver(campaign_edited)
def _after_edit(campaign_id: UUID, **_: Any) -> None:
    with suppress(Campaign.DoesNotExist), locked(campaign_id) as campaign:
        work = UnitOfWork(campaign)
        if settle_the_table(work):
            try_parked_again(work)
            work.close()
        push_after_commit(work)
