"""Logging in, and the pages that make GMs. The first GM is the host, who alone may invite others."""

from typing import Any

from django.contrib import auth
from django.contrib.auth import views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Count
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
password = views.PasswordChangeView.as_view(template_name="accounts/password.html", success_url="/")


@never_cache
def first_start(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, invitations.first_start_path() or ""):
        return redirect("/" if request.user.is_authenticated else "login")
    form: UserCreationForm[User] = UserCreationForm(request.POST or None, instance=User(is_superuser=True))
    if form.is_valid():
        auth.login(request, form.save())
        return redirect("/")
    return render(request, "accounts/first_start.html", {"form": form})


@never_cache
@login_required
def gms(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the host of this installation can invite GMs.")
    context: dict[str, Any] = {"gms": User.objects.annotate(count=Count("campaigns")).order_by("username")}
    if request.method == "POST":
        name = request.POST.get("name", "")
        try:
            context["invited"], path = invitations.invite(name=name.replace("\0", " "))
            context["link"] = request.build_absolute_uri(path)
        except ValidationError:
            context |= {"name": name, "error": "A name is one word, of letters, digits and @ . + - _"}
    return render(request, "accounts/gms.html", context)
