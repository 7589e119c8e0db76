import pytest
from django.test import Client

from combat.viewers import seat_cookie
from tests.demo import demo_for
from tests.game import Game, script_dice


@pytest.fixture
def game(gm, monkeypatch):
    """The demo's ambush, on the table and not yet started. Unscripted dice show 3."""
    return Game(demo_for(gm=gm), script_dice(monkeypatch))


@pytest.fixture
def phone_client(game):
    def make(viewer):
        client = Client()
        client.cookies[seat_cookie(game.campaign.pk)] = game.tokens[viewer.seat]
        return client

    return make
