"""Force powers, as data that a GM can edit."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models.campaigns import Campaign
from campaign.models.fields import DifficultyField, ModifierField, Row, choices
from rules.state.powers import Special
from rules.state.skills import FORCE_SKILLS

FIRST_TWO = "first two"
MOST_NEEDS = 400
_SKILLS = [(skill, f"Added to {skill}") for skill in FORCE_SKILLS]
_DIFFICULTY = (
    "Blank if not rolled. Moderate; Easy / Moderate / Difficult; opposed; opposed by Strength; Easy or opposed."
)


class Power(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    name = models.CharField(max_length=80)
    control = DifficultyField(blank=True, help_text=_DIFFICULTY)
    sense = DifficultyField(blank=True)
    alter = DifficultyField(blank=True)
    by_wound = models.BooleanField(
        "levels go by wound", default=False, help_text="Stunned or wounded / incapacitated / mortally wounded."
    )
    grades = models.CharField(
        "what the levels stand for", max_length=200, blank=True, help_text="Such as: calm / angry / afraid."
    )
    relationship = models.CharField(max_length=10, blank=True, choices=_SKILLS)
    proximity = models.CharField(max_length=10, blank=True, choices=[*_SKILLS, (FIRST_TWO, "Added to its first two")])
    step = models.PositiveSmallIntegerField("added for each step", default=0, validators=[MaxValueValidator(99)])
    step_name = models.CharField("a step is", max_length=80, blank=True, help_text="Such as: foe past the first.")
    on_others = models.BooleanField("used on someone else", default=False)
    kept_up = models.BooleanField(default=False)
    dark_side = models.BooleanField("earns a Dark Side Point", default=False)
    effect_code = ModifierField("dice it adds", blank=True, help_text="Such as +1D or -2D.")
    effect_flat = models.SmallIntegerField(
        "points it adds", default=0, validators=[MinValueValidator(-99), MaxValueValidator(99)]
    )
    effect_on = models.CharField(
        "to which rolls",
        max_length=200,
        blank=True,
        help_text="With commas: attack, defence, damage, resistance, an attribute or a skill. Blank: every skill roll.",
    )
    effect_rounds = models.PositiveSmallIntegerField("for how many rounds", default=0)
    special = models.CharField("automatic effect", max_length=20, blank=True, choices=choices(Special))
    puts_on = models.CharField(
        "condition it puts on",
        max_length=80,
        blank=True,
        help_text="By name. Written under House rules, it can do all that a rule can, damage included.",
    )
    needs = models.CharField(
        "needs first",
        max_length=MOST_NEEDS,
        blank=True,
        help_text="The powers to learn before it, with commas between.",
    )
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name = "Force power"

    def __str__(self) -> str:
        return self.name

    @property
    def prerequisites(self) -> list[str]:
        return [name.strip() for name in self.needs.split(",") if name.strip()]

    def clean(self) -> None:
        if not (self.control or self.sense or self.alter):
            raise ValidationError("A power rolls at least one of control, sense and alter.")
        if (self.effect_code or self.effect_flat) and not (self.effect_rounds or self.kept_up):
            raise ValidationError({"effect_rounds": "Say how long the effect lasts, or mark the power as kept up."})
