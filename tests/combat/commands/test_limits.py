"""What is too much or too often is refused, with the limit named and nothing changed."""

import secrets

import pytest
from django.test import Client

from campaign.models import Character, Seat
from combat.commands.acting import MOST_PARKED
from combat.seats import MOST_SEATS
from combat.storage.campaign_file import export_campaign
from combat.views import playing
from rules.base.refusal import Refusal
from rules.dice.throws import MOST_DICE_IN_A_POOL
from rules.state.fight import MOST_COMBATANTS, MOST_SIDES


@pytest.fixture
def refusal(game, gm_client):
    def send(kind, who=None, **fields):
        before = export_campaign(game.campaign.pk)
        fields |= {"key": secrets.token_hex(8), "who": game.id(who) if who else ""}
        response = gm_client.post(f"/gm/{game.campaign.pk}/do/{kind}", fields)
        assert response.status_code in (400, 422)
        assert export_campaign(game.campaign.pk) == before
        return response.text

    return send


def test_dice_in_a_pool(game, gm_client, refusal):
    for _ in range(3):
        game.do("effect", "Dex Marrow", name=secrets.token_hex(2), code="99D")
    assert f"at most {MOST_DICE_IN_A_POOL} dice" in refusal("roll", "Dex Marrow", skill="con")
    game.do("undo")
    game.start().do("give-turn", "Dex Marrow")
    aim = {"weapon": game["Dex Marrow"].weapons[0].id, "targets": game.id("Heavy droid"), "band": "short"}
    assert f"at most {MOST_DICE_IN_A_POOL} dice" in refusal("attack", "Dex Marrow", modifier="99D", **aim)
    assert "99999D" in refusal("harm", "Dex Marrow", damage="99999D")


def test_combatants(game, refusal):
    droids = {"actors": game.template("Battle droid"), "side": "Separatists"}
    assert f"1 to {MOST_COMBATANTS}" in refusal("add", count=MOST_COMBATANTS + 1, **droids)
    assert f"at most {MOST_COMBATANTS} combatants" in refusal("add", count=MOST_COMBATANTS, **droids)
    assert f"at most {MOST_COMBATANTS} combatants" in refusal("improvise", count=MOST_COMBATANTS, name="A", side="B")


def test_sides(game, refusal):
    for number in range(MOST_SIDES - 2):
        game.do("improvise", name="Thug", new_side=number)
    assert f"at most {MOST_SIDES} sides" in refusal("improvise", name="Thug", new_side="One more")


@pytest.mark.parametrize(
    ("kind", "field", "most"),
    [
        ("know-a-guy", "name", 80),
        ("know-a-guy", "history", 1000),
        ("accept-contact", "name", 80),
        ("effect", "name", 80),
        ("roll", "skill", 80),
        ("other", "what", 80),
        ("improvise", "name", 70),
        ("improvise", "new_side", 80),
    ],
)
def test_text(refusal, kind, field, most):
    assert f"at most {most}" in refusal(kind, "Dex Marrow", **{"name": "Bo", field: "x" * (most + 1)})


def test_the_size_of_a_request(refusal, settings):
    assert "Too much at once" in refusal("other", what="x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))
    assert "Too much at once" in refusal("squad", members=["x"] * (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 1))


def test_open_questions(game):
    game.campaign.pending.bulk_create(
        game.campaign.pending.model(campaign=game.campaign, number=number, inputs={"kind": "amend"})
        for number in range(MOST_PARKED)
    )
    with pytest.raises(Refusal, match="Too many questions"):
        game.do("roll", "Dex Marrow", skill="con", real=True)


def test_seats(game):
    first = game.seat("Dex Marrow").seat
    Seat.objects.bulk_create(Seat(campaign=game.campaign, token_hash=n, claims_id=first) for n in range(MOST_SEATS - 1))
    response = Client().post(f"/join/{game.campaign.join_code}", {"characters": game.id("Vessa Orin")})
    assert "This table is full" in response.text
    assert not Character.objects.get(name="Vessa Orin").seat


def test_wrong_join_codes_shut_out_that_address_alone(game):
    guesser, right = Client(REMOTE_ADDR="127.0.0.2"), f"/join/{game.campaign.join_code}"
    assert {guesser.get(right).status_code for _ in range(20)} == {200}
    assert {guesser.get(f"/join/AAAA{number}").status_code for number in range(15)} == {404}
    assert guesser.get(right).status_code == 429
    assert guesser.post(right, {"characters": game.id("Dex Marrow")}).status_code == 429
    assert Client().get(right).status_code == 200


def test_a_flood_of_commands_holds_up_that_seat_alone(game, phone_client, monkeypatch):
    monkeypatch.setitem(playing._MOST_COMMANDS, "seat", 3)
    too_often = playing.too_often
    monkeypatch.setattr(playing, "too_often", lambda *who, limit, seconds: too_often(*who, limit=limit, seconds=3600))

    def rolls(name, count):
        phone, path = phone_client(game.seat(name)), f"/seat/{game.campaign.pk}/do/roll"
        fields = {"who": game.id(name), "skill": "search"}
        return [phone.post(path, fields | {"key": secrets.token_hex(8)}).status_code for _ in range(count)]

    assert rolls("Dex Marrow", 5) == [200, 200, 200, 429, 429]
    assert rolls("Vessa Orin", 1) == [200]
    assert game.campaign.entries.count() == 4
