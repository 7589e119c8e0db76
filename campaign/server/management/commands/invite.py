from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.server.invitations import invite
from campaign.web.addresses import base_urls


class Command(BaseCommand):
    help = "Print a one-time link at which a new GM, or one who forgot theirs, chooses a password."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the name that the GM logs in with")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user, path = invite(name=options["name"])
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        purpose = "reset their password" if user.has_usable_password() else "choose a password"
        base = next((url for url, _ in base_urls(8000)), "http://localhost:8000")
        self.stdout.write(f"{user.username} can {purpose} at this link, once, within a week:\n{base}{path}")
        if not settings.PUBLIC_URLS:
            self.stdout.write(f"If the game is at another address or port, put that in place of {base}.")
