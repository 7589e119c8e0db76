"""The host's page: inviting GMs, resetting their passwords, and removing them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.db.locking import editing
from campaign.models import Campaign
from campaign.server import invitations
from combat.projection.invitation import addresses, this_computer_only
from rules.base.words import counted


@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the host of this installation can invite and remove GMs.")
    if request.POST.keys() & {"remove", "cancel"}:
        _take_back(request)
        return redirect("gms")
    context: dict[str, Any] = {"leaving": _guest(request.GET.get("remove", ""))}
    if request.method == "POST":
        context |= _invite(request, request.POST.get("name", ""))
    gms = User.objects.annotate(count=Count("campaigns")).order_by("username")
    return render(request, "accounts/gms.html", context | {"gms": gms})


@transaction.atomic
def remove_gm(gm: User, *, heir: Any) -> int:
    """Their campaigns pass to `heir`, archived. Gives how many there were."""
    campaigns = list(Campaign.objects.filter(gm=gm).values_list("pk", flat=True))
    for campaign_id in campaigns:
        with editing(campaign_id):
            Campaign.objects.filter(pk=campaign_id).update(gm=heir, archived=True)
    gm.delete()
    return len(campaigns)


def _guest(name: str) -> User | None:
    """The host cannot be removed."""
    return User.objects.filter(username=name.replace("\0", " "), is_superuser=False).first()


def _invite(request: HttpRequest, name: str) -> dict[str, Any]:
    try:
        invited, path = invitations.invite(name=name.replace("\0", " "))
    except ValidationError:
        return {"name": name, "error": "A name is one word, of letters, digits and @ . + - _"}
    # The address that the host is using is known to work, unless it is this computer's name for itself.
    own = request.build_absolute_uri("/").rstrip("/")
    first, *others = sorted(addresses(request), key=lambda address: address != own)
    return {"invited": invited, "link": first + path, "unreachable": this_computer_only(first), "others": others}


def _take_back(request: HttpRequest) -> None:
    gm = _guest(request.POST.get("remove") or request.POST.get("cancel", ""))
    if not gm:
        messages.error(request, "There is no such GM, or it is the host. Nothing was changed.")
    elif "remove" in request.POST:
        count = remove_gm(gm, heir=request.user)
        inherited = f" You now have their {counted(count, 'campaign')}, under Archived." if count else ""
        messages.success(request, f"{gm.username} is removed.{inherited}")
    # Someone who has accepted since the page was drawn keeps their account.
    elif gm.has_usable_password() or Campaign.objects.filter(gm=gm).exists():
        invitations.end_links(gm)
        messages.success(request, f"No link for {gm.username} works now. They are still a GM.")
    else:
        gm.delete()
        messages.success(request, f"The invitation to {gm.username} is cancelled.")
