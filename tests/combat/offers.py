"""The buttons that a screen offers, and what happens when each is pressed."""

import json
from html.parser import HTMLParser
from typing import NamedTuple

from django.db import transaction

from campaign.models import Campaign
from combat.commands import run_command
from combat.commands.form import Form
from combat.storage.unit_of_work import UnitOfWork
from combat.viewers import Viewer
from rules.base.refusal import Refusal


class Pressable(NamedTuple):
    kind: str
    fields: dict
    yellow: bool


class _Buttons(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "button" and "disabled" not in given and "/" not in given.get("data-do", "/"):
            yellow = "go" in (given.get("class") or "").split()
            self.found.append(Pressable(given["data-do"], json.loads(given.get("data-with") or "{}"), yellow))


def buttons_in(html):
    return _Buttons(html).found


def refusal_of(viewer, button):
    """Presses it, and takes the press back."""
    with transaction.atomic():
        campaign = Campaign.objects.get(pk=viewer.campaign.pk)
        try:
            run_command(
                UnitOfWork(campaign), Viewer(viewer.kind, campaign, viewer.seat), button.kind, Form(button.fields)
            )
        except Refusal as refusal:
            return str(refusal)
        finally:
            transaction.set_rollback(True)
    return ""
