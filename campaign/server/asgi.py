"""The application that uvicorn serves."""

import os

import django

from campaign.server.guards import App


def _application() -> App:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.server.settings")
    django.setup(set_prefix=False)

    # These need the apps loaded.
    from channels.auth import AuthMiddlewareStack
    from channels.routing import ProtocolTypeRouter, URLRouter

    from campaign.server.assets import serve_static
    from campaign.server.guards import limit_size, same_origin
    from campaign.server.handler import Handler
    from combat.routing import websocket_urlpatterns

    router: App = ProtocolTypeRouter(
        {
            "http": serve_static(limit_size(Handler())),
            "websocket": same_origin(AuthMiddlewareStack(URLRouter(websocket_urlpatterns))),
        }
    )
    return router


application = _application()
