"""Preparing encounters, away from the table."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from campaign.db.locking import editing
from campaign.db.templates import unlike_their_templates
from campaign.models import Campaign
from campaign.web.access import gm_view
from combat.models import Encounter
from combat.projection.asking import may
from combat.projection.gm import encounter_page
from combat.storage.encounters import copy_encounter, create_encounter, read_fight
from combat.storage.rows import load_table
from combat.viewers import Viewer
from rules.gm.preparing import RemoveSide
from rules.state.fight import MOST_SIDES
from rules.state.table import Table


class Details(forms.ModelForm[Encounter]):
    class Meta:
        model = Encounter
        fields = ["name", "notes"]


class NewEncounter(Details):
    sides = forms.CharField(initial="Heroes, Enemies")

    def clean_sides(self) -> list[str]:
        sides = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["sides"].split(",")))))
        if not 2 <= len(sides) <= MOST_SIDES or max(map(len, sides)) > 80:
            raise forms.ValidationError(f"Name 2 to {MOST_SIDES} sides, with commas between, in 80 letters each.")
        return sides


@require_http_methods(["GET", "POST"])
@gm_view
def encounters(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = NewEncounter(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with editing(campaign.pk):
            encounter = create_encounter(campaign=campaign, **form.cleaned_data)
        return redirect("encounter", campaign.pk, encounter.pk)
    rows = [(encounter, read_fight(encounter)) for encounter in campaign.encounters.order_by("-created")]
    return render(request, "gm/encounters.html", {"campaign": campaign, "encounters": rows, "form": form})


@require_http_methods(["GET", "POST"])
@gm_view
def encounter(request: HttpRequest, campaign: Campaign, encounter_id: UUID) -> HttpResponse:
    row = get_object_or_404(campaign.encounters, pk=encounter_id)
    if "copy" in request.POST:
        return redirect("encounter", campaign.pk, copy_encounter(encounter=row).pk)
    form = Details(request.POST if "name" in request.POST else None, instance=row)
    if form.is_valid() or "archived" in request.POST:
        changes = form.cleaned_data if form.is_bound else {"archived": request.POST["archived"] == "true"}
        with editing(campaign.pk):
            Encounter.objects.filter(pk=row.pk).update(**changes)
        return redirect("encounter", campaign.pk, row.pk) if form.is_bound else redirect("encounters", campaign.pk)
    table, viewer = load_table(campaign, row.pk), Viewer("gm", campaign)
    context = encounter_page(table, viewer) | _upkeep(table, viewer)
    return render(request, "gm/encounter.html", context | {"campaign": campaign, "encounter": row, "form": form})


def _upkeep(table: Table, viewer: Viewer) -> dict[str, object]:
    fight = table.fight
    assert fight
    return {
        "removable": {side: may(table, viewer, RemoveSide(side=side)) for side in fight.sides},
        "outdated": unlike_their_templates(viewer.campaign.pk, fight.combatants) if fight.phase == "prepared" else {},
    }
