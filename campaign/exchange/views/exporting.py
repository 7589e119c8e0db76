"""Downloads, and the pages that show one sheet."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaign.exchange.model.reading import Reading
from campaign.exchange.storage.catalogue import Catalogue
from campaign.exchange.storage.loading import character_reading, craft_reading, species_reading
from campaign.exchange.storage.luggage import pack
from campaign.exchange.writers.character_files import character_file
from campaign.exchange.writers.entries import armour_figures, crew_entry, weapon_figures
from campaign.exchange.writers.spreadsheets import EXAMPLE, as_csv, as_xlsx
from campaign.exchange.writers.stat_blocks import craft_systems, skills_by_attribute, stat_block
from campaign.models import Campaign, Character, Craft, Role
from campaign.web.access import gm_view

# What the templates that draw a sheet call.
SHEET_WORDS = {
    "skills_by_attribute": skills_by_attribute,
    "weapon_figures": weapon_figures,
    "armour_figures": armour_figures,
    "crew_entry": crew_entry,
    "craft_systems": craft_systems,
}
_FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@require_safe
@gm_view
def spreadsheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    kept = {"campaign": campaign, "archived": False, "role__in": [Role.PLAYER, Role.NPC, Role.TEMPLATE]}
    if request.GET.get("of") == "craft":
        craft = Craft.objects.filter(**kept).order_by("name", "pk").prefetch_related("mounts")
        return _table(request, [craft_reading(row) for row in craft], f"{campaign.name} craft")
    catalogue = Catalogue(campaign)
    if request.GET.get("of") == "species":
        species = [species_reading(row, catalogue.house_rules) for row in campaign.species_set.all()]
        return _table(request, species, f"{campaign.name} species")
    characters = Character.objects.filter(**kept).order_by("name", "pk")
    characters = characters.prefetch_related("skills", "weapons", "armour", "powers", "items", "species")
    return _table(request, [character_reading(row, catalogue) for row in characters], f"{campaign.name} characters")


@require_safe
@gm_view
def spreadsheet_template(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _table(request, [EXAMPLE], "character template")


@require_safe
@gm_view
def stat_block_page(request: HttpRequest, campaign: Campaign, actor_id: UUID) -> HttpResponse:
    reading = _reading(campaign, actor_id)
    if request.GET.get("format") == "txt":
        return stat_block_file(reading)
    context = {"campaign": campaign, "name": reading.name, "text": stat_block(reading), "actor_id": actor_id}
    return render(request, "importing/stat_block.html", context)


@require_safe
@gm_view
def print_sheet(request: HttpRequest, campaign: Campaign, actor_id: UUID) -> HttpResponse:
    context = {"campaign": campaign, "reading": _reading(campaign, actor_id), "notes": "notes" in request.GET}
    return render(request, "importing/print.html", context | SHEET_WORDS)


def stat_block_file(reading: Reading) -> HttpResponse:
    return _download(stat_block(reading).encode(), "text/plain; charset=utf-8", reading.name, "txt")


def whole_character_file(reading: Reading, row: Character) -> HttpResponse:
    reading.medpacs = max(row.medpacs - row.condition.get("medpacs_used", 0), 0) or None
    return _download(character_file(reading, pack(row)).encode(), "application/json", reading.name, "json")


def _reading(campaign: Campaign, actor_id: UUID) -> Reading:
    if character := Character.objects.filter(campaign=campaign, pk=actor_id).first():
        return character_reading(character, Catalogue(campaign))
    return craft_reading(get_object_or_404(Craft, campaign=campaign, pk=actor_id))


def _table(request: HttpRequest, readings: Sequence[Reading], title: str) -> HttpResponse:
    extension = request.GET.get("format", "xlsx")
    if extension not in _FORMATS:
        raise Http404
    write, content_type = _FORMATS[extension]
    return _download(write(readings), content_type, title, extension)


def _download(data: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(title) or 'wilddie'}.{extension}")
    return HttpResponse(data, content_type=content_type, headers={"Content-Disposition": disposition})
