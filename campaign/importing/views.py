"""Paste or upload, look over what was read, and save. From a running encounter, the same in its dialog."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.access import gm_view
from campaign.exporting.views import SHEET_WORDS
from campaign.importing.columns import COLUMNS, FLAGS
from campaign.importing.formats import file_text
from campaign.importing.limits import MOST_BYTES, Unreadable
from campaign.importing.preview import Entry, correct, digest, read_entries
from campaign.importing.saving import CHOICES, Owner, namesakes, save_readings
from campaign.locking import locked
from campaign.models import Campaign, Character, Craft, Role
from rules.sheet import Scale
from rules.values import counted, listed

_ROLES = {role.value: role.label for role in (Role.TEMPLATE, Role.NPC, Role.PLAYER)}
_MOST_COPIES = 50
_MOST_JOINING = 40  # a longer paste is a library, and nobody means it all to join one fight


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def import_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = request.POST
    count = form.get("count", "")
    context: dict[str, Any] = {
        "campaign": campaign,
        "in_dialog": "HX-Request" in request.headers,
        "text": form.get("text", ""),
        "side": form.get("side", ""),
        "count": min(max(int(count), 1), _MOST_COPIES) if count.isdecimal() and len(count) < 9 else 1,
        "role": form["role"] if form.get("role") in _ROLES else Role.TEMPLATE.value,
    }
    if request.method != "POST":
        return _page(request, "start", context)
    try:
        if upload := request.FILES.get("file"):
            context["text"] = file_text(upload.read(MOST_BYTES + 1))
        entries = read_entries(context["text"], campaign)
    except Unreadable as refusal:
        return _page(request, "start", context | {"error": str(refusal)})
    # Corrections go by an entry's position, so they hold only while the text is the same.
    if form.get("read") == digest(context["text"]):
        correct(entries, form.dict(), campaign)
        if "save" in form:
            try:
                return _save(request, campaign, entries, context)
            except Unreadable as refusal:
                context["error"] = str(refusal)
    return _page(request, "preview", context | _preview(request, campaign, entries, context["text"]))


def _preview(request: HttpRequest, campaign: Campaign, entries: list[Entry], text: str) -> dict[str, Any]:
    taken = namesakes(campaign.pk, [entry.reading for entry in entries])
    return {
        "entries": entries,
        "summary": _summary(entries),
        "read": digest(text),
        "taken": taken,
        "asked": _question(taken),
        "choice": request.POST.get("existing") if request.POST.get("asked") == _question(taken) else "",
        "has_actors": _actors(entries) > 0,
        "joining": 0 < _actors(entries) <= _MOST_JOINING,
        "roles": _ROLES,
        "columns": COLUMNS,
        "flags": FLAGS,
        "scales": [scale.value for scale in Scale],
        "most_copies": _MOST_COPIES,
        **SHEET_WORDS,
    }


def _save(request: HttpRequest, campaign: Campaign, entries: list[Entry], context: dict[str, Any]) -> HttpResponse:
    if faulty := [entry.reading.name for entry in entries if entry.errors]:
        raise Unreadable(f"Nothing was saved. Mend the marked field of {listed(faulty)}.")
    kept = [entry for entry in entries if not entry.left_out]
    if not kept:
        raise Unreadable("Everything is left out, so there is nothing to save.")
    choice = request.POST.get("existing", "")
    with locked(campaign.pk):
        taken = namesakes(campaign.pk, [entry.reading for entry in entries])
        # An answer holds only for the names that were asked about.
        answered = choice in CHOICES and request.POST.get("asked") == _question(taken)
        if not answered and any(entry.number in taken for entry in kept):
            raise Unreadable("Nothing was saved yet. Say what to do about the names that are already in use.")
        readings = [entry.reading for entry in kept]
        rows = save_readings(campaign_id=campaign.pk, readings=readings, role=context["role"], existing=choice)
    saved = [entry for entry in kept if choice != "skip" or entry.number not in taken]
    report = f"Saved {_summary(saved)}." if saved else "Nothing was changed."
    if context["in_dialog"]:
        actors = [str(row.pk) for row in rows if isinstance(row, Character | Craft)]
        if _actors(entries) > _MOST_JOINING:
            actors, report = [], f"{report} Choose who joins the fight under Add combatants."
        placing = {"actors": actors, "side": context["side"], "count": context["count"]}
        return render(request, "importing/saved.html", {"report": report, "placing": placing})
    messages.success(request, report)
    return redirect("import", campaign.pk)


def _actors(entries: list[Entry]) -> int:
    return sum(entry.reading.kind in ("character", "vehicle") for entry in entries)


def _question(taken: dict[int, Owner]) -> str:
    return digest(" ".join(str(row.pk) for row in taken.values()))


def _summary(entries: list[Entry]) -> str:
    if len(entries) == 1:
        return entries[0].reading.name
    kinds = Counter(entry.reading.kind for entry in entries)
    words = {"vehicle": "{} craft", "armour": "{} armour"}
    return listed(
        [words[kind].format(count) if kind in words else counted(count, kind) for kind, count in kinds.items()]
    )


def _page(request: HttpRequest, part: str, context: dict[str, Any]) -> HttpResponse:
    if context["in_dialog"]:
        return render(request, f"importing/{part}.html", context)
    return render(request, "importing/page.html", context | {"part": part}, status=400 if "error" in context else 200)
