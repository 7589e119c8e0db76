"""Vehicles and starships."""

from django.db import models

from campaign.models.characters import ActorRow
from campaign.models.fields import DieCodeField


class Craft(ActorRow):
    hull = DieCodeField(default="2D")
    shields = DieCodeField(default="0D")
    maneuverability = DieCodeField(default="0D")
    speed = models.CharField(max_length=80, blank=True, help_text="As the stat block has it, such as Space 8.")
    ship = models.BooleanField("starship", default=True, help_text="Picks the ship or the ground damage table.")
    open_top = models.BooleanField(default=False, help_text="Those aboard can shoot and be shot at.")
    piloting = models.CharField("piloting skill", max_length=80, default="starfighter piloting")
    repair_skill = models.CharField(max_length=80, default="starfighter repair")
    crew_piloting = DieCodeField(
        "stock crew's piloting",
        blank=True,
        help_text="With this, the craft takes its own turn and needs no characters.",
    )
    crew_gunnery = DieCodeField("stock crew's gunnery", blank=True, help_text="Blank: the same as their piloting.")
    crew_shields = DieCodeField("stock crew's shields", blank=True, help_text="Blank: the same as their piloting.")
    crew_perception = DieCodeField("stock crew's Perception", default="2D")

    class Meta(ActorRow.Meta):
        verbose_name_plural = "craft"
