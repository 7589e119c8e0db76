"""A long past for a campaign, made of copies of its own log."""

import uuid
from itertools import cycle

from django.db.models import F

from campaign.db.locking import editing
from campaign.models import Campaign
from combat.models import Entry, Receipt
from rules.base.durations import ROUND

_ENTRIES_IN_A_ROUND = 25


def lengthen_log(campaign: Campaign, *, to: int) -> None:
    """Fill the log with copies of its entries, each with a receipt, in earlier rounds of the same encounter."""
    with editing(campaign.pk):
        originals = list(campaign.entries.values())
        added = to - len(originals)
        later = (added // _ENTRIES_IN_A_ROUND + 2) * ROUND
        # The new numbers overlap no old one, since the unique constraint is checked row by row.
        campaign.entries.update(number=F("number") + added + originals[-1]["number"], clock=F("clock") + later)
        Campaign.objects.filter(pk=campaign.pk).update(clock=F("clock") + later)
        copies = []
        for number, columns in zip(range(added), cycle(originals)):
            place = {"number": number + 1, "clock": number // _ENTRIES_IN_A_ROUND * ROUND}
            copies.append(Entry(**columns | place | {"id": uuid.uuid4(), "stamp": uuid.uuid4()}))
        Entry.objects.bulk_create(copies, batch_size=500)
        Receipt.objects.bulk_create(Receipt(campaign=campaign, sender="gm", key=each.id.hex) for each in copies)
