"""The check that a campaign is the logged-in GM's own."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaign.models import Campaign

View = Callable[..., HttpResponseBase]


def gm_view(view: View) -> View:
    """Hand the view a `campaign` in place of the route's `campaign_id`. Another GM's campaign gives a 404."""

    @wraps(view)
    def checked(request: HttpRequest, campaign_id: UUID, **kwargs: Any) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign, pk=campaign_id, gm=request.user.pk)
        response = view(request, campaign, **kwargs)
        response["Moment"] = campaign.moment
        return response

    return login_required(checked)
