"""A GM's socket lasts only as long as the login that opened it."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone


class Login(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


def ended(logins: set[Login]) -> set[Login]:
    """Logged out, expired, or made with a password that has since been replaced."""
    sessions = Session.objects.filter(pk__in=[each.session_key for each in logins], expire_date__gt=timezone.now())
    users = User.objects.filter(pk__in=[each.user_id for each in logins], is_active=True)
    keys, hashes = set(sessions.values_list("pk", flat=True)), dict(users.values_list("pk", "password"))
    return {each for each in logins if each.session_key not in keys or hashes.get(each.user_id) != each.password_hash}
