"""Logging in, choosing a password, and making the first GM, who is the host."""

from typing import Any

from django.contrib import auth
from django.contrib.auth import views
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from campaign.server import invitations
from campaign.web.throttle import address_of, too_often

# Wrong passwords allowed in five minutes. A name gets more, so that one stranger cannot lock its GM out.
WRONG_PER_ADDRESS = 10
WRONG_PER_NAME = 30


class LoginForm(AuthenticationForm):
    error_messages = {"invalid_login": "That name and password do not match.", "inactive": "This account is closed."}

    def clean(self) -> dict[str, Any]:
        name = self.cleaned_data.get("username", "")
        if self._throttled(name, count=False):
            raise ValidationError("Too many wrong passwords. Wait five minutes, then try again.")
        # Phones capitalise the first letter.
        if name and not User.objects.filter(username=name).exists():
            self.cleaned_data["username"] = getattr(
                User.objects.filter(username__iexact=name).first(), "username", name
            )
        try:
            return super().clean()
        except ValidationError:
            self._throttled(name, count=True)
            raise

    def _throttled(self, name: str, *, count: bool) -> bool:
        assert self.request is not None
        by_address = too_often("login", address_of(self.request), limit=WRONG_PER_ADDRESS, seconds=300, count=count)
        by_name = too_often("login-name", name.lower(), limit=WRONG_PER_NAME, seconds=300, count=count)
        return by_address or by_name


login = views.LoginView.as_view(
    template_name="accounts/login.html", form_class=LoginForm, extra_context={"has_gm": User.objects.exists}
)
welcome = views.PasswordResetConfirmView.as_view(
    template_name="accounts/welcome.html", post_reset_login=True, success_url="/"
)


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = "/"
    success_message = "Your password is changed."


password = ChangePassword.as_view()


@never_cache
def first_start(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, invitations.first_start_path() or ""):
        return redirect("/" if request.user.is_authenticated else "login")
    form: UserCreationForm[User] = UserCreationForm(request.POST or None, instance=User(is_superuser=True))
    if form.is_valid():
        auth.login(request, form.save())
        return redirect("/")
    return render(request, "accounts/first_start.html", {"form": form})
