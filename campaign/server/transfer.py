"""Downloading a whole campaign, and uploading one."""

from datetime import date
from pathlib import Path

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from campaign.models import Campaign
from campaign.server.putting_away import deleted_files
from campaign.web.access import gm_view
from combat.storage.campaign_file import UnreadableCampaign, export_campaign, restore_campaign


@never_cache
@gm_view
def download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    name = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{date.today()}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(export_campaign(campaign.pk), content_type="application/json", headers=headers)


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    deleted = deleted_files(request.user)
    if request.method != "POST":
        return render(request, "accounts/restore.html", {"deleted": deleted})
    try:
        campaign = restore_campaign(gm=request.user, content=_chosen(request, deleted))
    except UnreadableCampaign as error:
        return render(request, "accounts/restore.html", {"deleted": deleted, "error": str(error)}, status=400)
    # Whoever restores a campaign wants to see it.
    Campaign.objects.filter(pk=campaign.pk).update(archived=False)
    messages.success(request, f"Restored “{campaign.name}”. Its players join again with a new code.")
    return redirect("/")


def _chosen(request: HttpRequest, deleted: dict[str, Path]) -> bytes:
    if kept := deleted.get(request.POST.get("deleted", "")):
        return kept.read_bytes()
    if "file" not in request.FILES:
        raise UnreadableCampaign("Choose a campaign file.")
    return bytes(request.FILES.getlist("file")[0].read())
