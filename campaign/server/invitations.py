"""One-time links: for the first GM, for more GMs, and for a forgotten password."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode


def first_start_path() -> str | None:
    """Only whoever sees the server's own output can know it, and it dies with the first account."""
    if User.objects.exists():
        return None
    return reverse("first-start", args=[salted_hmac(__name__, "first start", algorithm="sha256").hexdigest()[:32]])


def invite(*, name: str) -> tuple[User, str]:
    """The GM of this name, made if new, and the path at which they choose a password. Raises ValidationError.

    Any link made for them before stops working.
    """
    name = User.normalize_username(name.strip())
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        user = User(username=name, is_superuser=not User.objects.exists())
        user.set_unusable_password()
        user.full_clean()
        user.save()
    end_links(user)
    key = urlsafe_base64_encode(str(user.pk).encode())
    return user, reverse("welcome", args=[key, default_token_generator.make_token(user)])


def end_links(user: User) -> None:
    """A link is signed with its GM's last login, to the second. Nothing else reads that column."""
    now = timezone.now()
    user.last_login = max(now, (user.last_login or now) + timedelta(seconds=1))
    user.save(update_fields=["last_login"])
