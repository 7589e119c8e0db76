"""The application that uvicorn serves."""

import gc
import os
import sys
from importlib import import_module
from typing import Any, cast

import django
from django.conf import settings
from django.template.loader import get_template
from django.urls import re_path

from campaign.server.guards import App
from campaign.server.serving import end_with_parent


def _application() -> App:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.server.settings")
    django.setup(set_prefix=False)

    # These need the apps loaded.
    from channels.auth import AuthMiddlewareStack
    from channels.routing import ProtocolTypeRouter, URLRouter

    from campaign.server.assets import serve_static
    from campaign.server.guards import limit_size, refuse_socket, same_origin
    from campaign.server.handler import Handler
    from combat.routing import websocket_urlpatterns

    unknown = re_path("", cast("Any", refuse_socket))
    router: App = ProtocolTypeRouter(
        {
            "http": serve_static(limit_size(Handler())),
            "websocket": same_origin(AuthMiddlewareStack(URLRouter([*websocket_urlpatterns, unknown]))),
        }
    )
    # No page loads this template, so the first odds would wait while it was compiled.
    get_template("play/preview.html")
    # Everything loaded so far lives as long as the process. Garbage collection would stall play by scanning it.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    # A command makes thousands of short-lived objects, and all but a few are freed without the collector.
    gc.set_threshold(10_000)
    # Beside long work, a command waits this long for Python's lock after each of its queries. The default is 5 ms.
    sys.setswitchinterval(0.001)
    end_with_parent()
    return router


application = _application()
