"""The terms that a campaign's characters are made under."""

from django.db.models import QuerySet

from campaign.db.sheets import character_sheet, read_sheets
from campaign.models import Campaign, Character, Draft, Power, Role
from rules.base.values import Value, decode
from rules.making.budget import Terms
from rules.state.powers import Power as PowerOnPaper
from rules.state.sheet import Sheet
from rules.state.species import Species


class Brought(Value, frozen=True):
    """What a pasted sheet has that its table lacks. It has no rows until the GM approves."""

    species: Species | None = None  # with no id
    powers: tuple[PowerOnPaper, ...] = ()
    only_named: bool = False  # the species came with no figures, so approving adds none

    @staticmethod
    def of(draft: Draft) -> "Brought":
        return decode(draft.brought, Brought)


class Approval(Value, frozen=True):
    """What the campaign gained when a draft was approved."""

    rules: tuple[str, ...] = ()  # by key
    powers: tuple[str, ...] = ()
    species: str = ""
    version: str = ""  # of the sheet, as undo left it


def draft_sheet(draft: Draft) -> Sheet:
    """As it would be once approved."""
    sheet, brought = character_sheet(draft.character), Brought.of(draft)
    known = {power.name for power in sheet.powers}
    awaited = (power for power in brought.powers if power.name not in known)
    return sheet.but(species=sheet.species or brought.species, powers=(*sheet.powers, *awaited))


def players_templates(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, role=Role.ARCHETYPE, archived=False)


def terms_for(campaign: Campaign, template: Character | None = None) -> Terms:
    powers = list(Power.objects.filter(campaign=campaign)) if campaign.rules.power_prerequisites else []
    # A prerequisite that the campaign lacks binds nobody.
    names = {power.name.casefold(): power.name for power in powers}
    needs = {
        power.name: tuple(filter(None, (names.get(name.casefold()) for name in power.prerequisites)))
        for power in powers
    }
    sheet = read_sheets([template.pk])[template.pk] if template else None
    return Terms(campaign.rules, campaign.own_rules, sheet, needs)
