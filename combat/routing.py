"""The routes of sockets."""

from django.urls import path

from combat.live.socket import TableSocket

websocket_urlpatterns = [
    path("gm/<uuid:place>/live", TableSocket.as_asgi(), {"kind": "gm"}),
    path("seat/<uuid:place>/live", TableSocket.as_asgi(), {"kind": "seat"}),
    path("screen/<slug:place>/live", TableSocket.as_asgi(), {"kind": "screen"}),
]
