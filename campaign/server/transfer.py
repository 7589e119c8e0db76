"""Downloading a whole campaign, and uploading one."""

from datetime import date

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from campaign.models import Campaign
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
    if request.method != "POST":
        return render(request, "accounts/restore.html")
    try:
        if "file" not in request.FILES:
            raise UnreadableCampaign("Choose a campaign file.")
        campaign = restore_campaign(gm=request.user, content=request.FILES.getlist("file")[0].read())
    except UnreadableCampaign as error:
        return render(request, "accounts/restore.html", {"error": str(error)}, status=400)
    messages.success(request, f"Restored “{campaign.name}”. Its players join again with a new code.")
    return redirect("/")
