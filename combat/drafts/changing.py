"""A player's steps on their own draft. The rules check each one; nothing that a phone sends is a cost."""

import uuid

from campaign.db.making import Brought, draft_sheet, terms_for
from campaign.db.sheet_writer import check_column, write_sheets
from campaign.db.sheets import read_power, read_species
from campaign.models import Campaign, Character, Draft, Power, Species
from combat.drafts.shopping import set_count, set_means
from rules.base.refusal import Refusal
from rules.base.typed import typed_code
from rules.making import budget, steps
from rules.making.budget import Terms
from rules.state.sheet import Item, Sheet

_NO_CHOICE = "That is not one of the choices."


def rename(draft: Draft, columns: dict[str, str]) -> None:
    """The name may be blank until the sheet is sent."""
    for column, text in columns.items():
        if text:
            check_column(Character, column, text)
        setattr(draft.character, column, text)
    draft.character.version = uuid.uuid4()
    draft.character.save(update_fields=[*columns, "version"])


def take_step(campaign: Campaign, draft: Draft, step: str, what: str, value: str) -> None:
    row, terms = draft.character, terms_for(campaign, draft.template)
    before = draft_sheet(draft)
    after = _stepped(draft, terms, before, step, what, value)
    # By the difference, so that points which the GM has given are kept.
    (old_cp, old_fp), (new_cp, new_fp) = (budget.starting_points(terms, sheet) for sheet in (before, after))
    Character.objects.filter(pk=row.pk).update(
        species=(after.species and after.species.id) or None,
        character_points=min(max(row.character_points + new_cp - old_cp, 0), 999),
        force_points=min(max(row.force_points + new_fp - old_fp, 0), 999),
        version=uuid.uuid4(),
    )
    write_sheets({str(row.pk): after}, {})


def _stepped(draft: Draft, terms: Terms, sheet: Sheet, step: str, what: str, value: str) -> Sheet:
    wanted = value != "no"
    match step:
        case "attribute":
            return steps.set_attribute(terms, sheet, what, typed_code(value))
        case "skill":
            return steps.set_skill(terms, sheet, what, typed_code(value))
        case "specialise":
            return steps.specialise(terms, sheet, what, wanted)
        case "sensitive":
            return steps.set_sensitive(terms, sheet, wanted)
        case "force-skill":
            return steps.set_force_skill(terms, sheet, what, wanted)
        case "attach":
            return steps.attach(terms, sheet, Item(str(uuid.uuid4()), what), wanted)
        case "species" if not what and (own := Brought.of(draft).species):
            return steps.change_species(terms, sheet, own)
        case "species":
            for species in Species.objects.filter(campaign=draft.campaign_id, pk=_id(what)):
                return steps.change_species(terms, sheet, read_species(species))
        case "power":
            for power in Power.objects.filter(campaign=draft.campaign_id, pk=_id(what)):
                return steps.set_power(terms, sheet, read_power(power), wanted)
        case "means":
            return set_means(draft, sheet, what)
        case "buy" if value.isascii() and value.isdigit() and len(value) < 3:
            return set_count(draft, sheet, what, int(value))
    raise Refusal(_NO_CHOICE)


def _id(text: str) -> uuid.UUID:
    try:
        return uuid.UUID(text)
    except ValueError:
        raise Refusal(_NO_CHOICE) from None
