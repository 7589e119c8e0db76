"""Downloading a whole campaign, and uploading one."""

import tempfile
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from campaign.models import Campaign
from campaign.server.long_work import attachment, showing_share, write_compressed, written_at
from campaign.server.putting_away import deleted_files
from campaign.web.access import gm_view
from combat.storage.campaign_file import write_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.file_rows import UnreadableCampaign

# Bytes. A usual campaign can then be taken off a disk that is full or read-only.
_IN_MEMORY = 2**23


@never_cache
@gm_view
def download(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """JSON, or with `?compressed` a gzip file of it. It is made whole first, so that it has a length."""
    name = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{date.today()}.json"
    as_file = "compressed" in request.GET
    in_transit = not as_file and "gzip" in request.headers.get("Accept-Encoding", "")
    with ExitStack() as unless_sent, showing_share(request) as progress:
        file = unless_sent.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=str(settings.DATA_DIR)))
        try:
            (write_compressed if as_file or in_transit else write_campaign)(campaign.pk, file, progress)
        except Campaign.DoesNotExist:
            raise Http404 from None
        unless_sent.pop_all()
    response = attachment(
        file, f"{name}.gz" if as_file else name, "application/gzip" if as_file else "application/json"
    )
    if in_transit:
        response["Content-Encoding"] = "gzip"
    return response


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    deleted = deleted_files(request.user)
    context: dict[str, object] = {"deleted": {name: written_at(path) for name, path in deleted.items()}}
    if request.method != "POST":
        return render(request, "accounts/restore.html", context)
    try:
        with _chosen(request, deleted) as file, showing_share(request) as progress:
            campaign = restore_campaign(gm=request.user, content=file, progress=progress)
    except UnreadableCampaign as error:
        return render(request, "accounts/restore.html", context | {"error": str(error)}, status=400)
    # Whoever restores a campaign wants to see it.
    Campaign.objects.filter(pk=campaign.pk).update(archived=False)
    messages.success(request, f"Restored “{campaign.name}”. Its players join again with a new code.")
    return redirect("/")


def _chosen(request: HttpRequest, deleted: dict[str, Path]) -> IO[bytes]:
    if kept := deleted.get(request.POST.get("deleted", "")):
        return kept.open("rb")
    if "file" not in request.FILES:
        raise UnreadableCampaign("Choose a campaign file.")
    return request.FILES.getlist("file")[0]
