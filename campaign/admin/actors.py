"""Characters and craft: one page each. They are archived and never deleted, since the log refers to them."""

import uuid
from collections.abc import Iterator
from itertools import count
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import InlineAdminForm
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.admin import inlines
from campaign.admin.bounds import newly_out, out_of_bounds
from campaign.admin.filters import CampaignFilter, ShownFilter
from campaign.admin.likely_mistakes import likely_mistakes, unknown_abilities
from campaign.admin.owned import OwnedAdmin
from campaign.admin.portraits import ActorForm, decode_picture
from campaign.db.copying import copy_actor
from campaign.db.locking import editing
from campaign.db.prerequisites import learned_too_soon
from campaign.db.retyping import POINTS, Retyping
from campaign.db.sheets import character_sheet
from campaign.db.templates import has_copies
from campaign.models import Character, Craft, Role
from rules.base.words import counted
from rules.state.brawling import MARTIAL_ARTS
from rules.state.sheet import Scale
from rules.state.skills import ATTRIBUTES

ORDERS = ["standing_order", "out_at", "own_dice", "archived"]


class ActorAdmin(OwnedAdmin):
    form = ActorForm
    actions = ["duplicate", "archive", "bring_back"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [Case(*(When(role=role, then=at) for at, role in enumerate(Role.values))), "name"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def action_checkbox(self, obj: Any) -> SafeString:
        # The label makes it large enough for a finger.
        return format_html('<label class="tick">{}</label>', super().action_checkbox(obj))

    @admin.display(description="role", ordering="role")
    def short_role(self, row: Any) -> str:
        return "Player's" if row.role == Role.PLAYER else str(row.get_role_display().partition(" (")[0])

    @admin.action(description="Duplicate")
    def duplicate(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        copies = [self._copy(row) for row in queryset]
        self.message_user(request, f"Made {counted(len(copies), 'duplicate')}.")

    @admin.action(description="Archive")
    def archive(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        self.message_user(request, f"Archived {self._set_archived(queryset, True)}. Find them under “Archived”.")

    @admin.action(description="Bring back")
    def bring_back(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        self.message_user(request, f"Brought back {self._set_archived(queryset, False)}.")

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        decode_picture(request)
        return super().changeform_view(request, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if change and form.instance.role == Role.TEMPLATE and has_copies(form.instance):
            self.message_user(
                request,
                f"Copies of {form.instance} that are in encounters already stay as they were. "
                "Until its fight starts, an encounter's page offers to copy it afresh.",
                messages.WARNING,
            )

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        form.save_picture()

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if "_duplicate" not in request.POST:
            return super().response_change(request, obj)
        self.message_user(request, f"Saved {obj}. This is the duplicate.")
        return redirect(f"admin:campaign_{self.opts.model_name}_change", self._copy(obj).pk)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["can_duplicate"] = context["original"] is not None
        for inline in context["inline_admin_formsets"]:
            # Django's own list stops at the number of rows now stored, which a stale page may exceed.
            inline.items = [
                InlineAdminForm(inline.formset, form, inline.fieldsets, {}, None, model_admin=inline.opts)
                for form in [*inline.formset.forms, inline.formset.empty_form]
            ]
        context["catalogues"] = {
            formset.formset.prefix: formset.opts.catalogue_figures(context["campaign"])
            for formset in context["inline_admin_formsets"]
            if isinstance(formset.opts, inlines.GearInline)
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def _copy(self, row: Any) -> Any:
        with editing(row.campaign_id):
            rows = self.model._default_manager.filter(campaign=row.campaign_id)
            taken = set(rows.values_list("name", flat=True))
            name = next(name for name in _copy_names(row.name) if name not in taken)
            # A copy of an extra is in no encounter, so as an extra it would never be listed.
            role = Role.NPC if row.role in (Role.EXTRA, Role.DRAFT) else row.role
            return copy_actor(rows.get(pk=row.pk), names=[name], role=role, archived=False)[0]

    def _set_archived(self, queryset: QuerySet[Any], archived: bool) -> int:
        chosen = dict(queryset.prefetch_related(None).values_list("pk", "campaign"))
        for campaign_id in set(chosen.values()):
            with editing(campaign_id):
                rows = self.model._default_manager.filter(campaign=campaign_id, pk__in=chosen)
                rows.update(archived=archived, version=uuid.uuid4())
        return len(chosen)


def _copy_names(name: str) -> Iterator[str]:
    yield f"{name[:68]} (copy)"
    yield from (f"{name[:68]} (copy {number})" for number in count(2))


class CharacterAdmin(ActorAdmin):
    inlines = [inlines.SkillInline, inlines.WeaponInline, inlines.ArmourInline, inlines.ItemInline]
    list_display = ["name", "kind", "short_role", "dexterity", "perception", "strength", "armed_with"]
    list_filter = [CampaignFilter, ShownFilter, "droid", "force_sensitive"]
    search_fields = ["name", "kind", "notes", "skills__name", "weapons__name"]
    fieldsets = [
        (None, {"fields": ["name", "kind", "species", "role"], "classes": ["wide"]}),
        ("Attributes", {"fields": ATTRIBUTES}),
        ("Move, points and medpacs", {"fields": ["move", *POINTS, "medpacs", "credits", "droid"]}),
        ("The Force", {"fields": ["force_sensitive", "powers"], "classes": ["after"]}),
        ("Gear and notes", {"fields": ["abilities", "gear", "notes"], "classes": ["after", "wide"]}),
        (
            "Standing orders, scale and archive",
            {"fields": ["scale", *ORDERS], "classes": ["after", "collapse", "wide"]},
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("weapons")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if not (obj and obj.skills.filter(name__contains=MARTIAL_ARTS).exists()):
            return fieldsets
        return [*fieldsets, ("Martial arts", {"fields": ["techniques"], "classes": ["after", "wide"]})]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        form.was_out = out_of_bounds(obj.pk)
        form.retyping = Retyping(obj.campaign_id, [obj.pk])
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        form.retyping.done()
        saved = Character.objects.get(pk=form.instance.pk)
        for warning in newly_out(form.was_out, out_of_bounds(saved.pk)):
            self.message_user(request, f"{saved}: {warning} It is saved as you typed it.", messages.WARNING)
        sheet = character_sheet(saved)
        out_of_order = learned_too_soon(saved.campaign_id, saved.powers.all()).values()
        for warning in (*likely_mistakes(sheet), *unknown_abilities(sheet, saved.campaign.own_rules), *out_of_order):
            self.message_user(request, f"{saved}: {warning}", messages.WARNING)

    @admin.display(description="weapons")
    def armed_with(self, row: Character) -> str:
        return ", ".join(weapon.name for weapon in row.weapons.all())


_SHIP_SYSTEMS: Any = [
    *("hyperdrive", "nav_computer", "passive", "scan", "search", "focus"),
    *("crew_size", "skeleton_crew", "skeleton_penalty", "crew_sensors", "crew_astrogation"),
]


class CraftAdmin(ActorAdmin):
    inlines = [inlines.MountInline]
    list_display = ["name", "kind", "short_role", "scale", "hull", "shields", "armed_with"]
    list_filter = [CampaignFilter, ShownFilter, "scale"]
    search_fields = ["name", "kind", "notes", "mounts__name"]
    fieldsets = [
        (None, {"fields": ["name", "kind", "role"], "classes": ["wide"]}),
        ("Figures", {"fields": ["scale", "hull", "shields", "maneuverability", "space", "move"]}),
        ("Handling", {"fields": ["piloting", "repair_skill", "ship", "open_top"], "classes": ["wide"]}),
        (
            "Stock crew",
            {"fields": ["crew_piloting", "crew_gunnery", "crew_shields", "crew_perception"], "classes": ["after"]},
        ),
        ("Hyperdrive, sensors and crew", {"fields": _SHIP_SYSTEMS, "classes": ["after", "collapse", "wide"]}),
        ("Notes and abilities", {"fields": ["abilities", "speed", "notes"], "classes": ["after", "wide"]}),
        ("Points, orders and archive", {"fields": [*POINTS, *ORDERS], "classes": ["after", "collapse", "wide"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("mounts")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        # Players see the party's craft, so a new one is not theirs until the GM says so.
        return {
            "scale": Scale.STARFIGHTER.value,
            "role": Role.NPC.value,
            **super().get_changeform_initial_data(request),
        }

    def get_urls(self) -> list[URLPattern]:
        return [path("linked", self.admin_site.admin_view(_linked), name="linked"), *super().get_urls()]

    @admin.display(description="mounts")
    def armed_with(self, row: Craft) -> str:
        return ", ".join(f"{mount} ×{mount.linked}" if mount.linked > 1 else mount.name for mount in row.mounts.all())


def _linked(request: HttpRequest) -> HttpResponse:
    return HttpResponse(inlines.linked_text(request.GET), content_type="text/plain; charset=utf-8")
