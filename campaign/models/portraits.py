"""Pictures have rows of their own, so that no command loads one."""

from django.db import models

from campaign.models.campaigns import Campaign
from campaign.models.fields import Row


class Portrait(Row):
    """Never changed, so a browser may keep it for good. A template's copies share its row."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait {self.pk}"
