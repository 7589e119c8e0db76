"""Every route of the installation."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from campaign.admin import site
from campaign.server import errors

urlpatterns = [
    path("health", errors.health, name="health"),
    path("login", LoginView.as_view(template_name="admin/login.html"), name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("admin/", site.urls),
    path("", include("combat.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
