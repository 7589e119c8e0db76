import pytest
from django.test import Client

from campaign.models import Character


@pytest.fixture
def link(game):
    return f"/join/{game.campaign.join_code}"


@pytest.fixture
def seating(game, gm_client):
    return lambda change, **fields: gm_client.post(f"/gm/{game.campaign.pk}/seating/{change}", fields)


def sit(game, link, *names):
    phone = Client()
    return phone, phone.post(link, {"characters": [game.id(name) for name in names]}, follow=True)


def test_a_phone_takes_several_characters_and_keeps_them(game, link):
    phone, _ = sit(game, link, "Dex Marrow", "Vessa Orin")
    for address in ("/", link):
        assert phone.get(address).url == f"/seat/{game.campaign.pk}/"
    assert Character.objects.exclude(seat=None).count() == 2


def test_the_code_is_read_as_people_type_it(game, client):
    code = game.campaign.join_code.lower()
    assert "Take my seat" in client.get("/join", {"code": f" {code[:3]}-{code[3:]} "}).text


def test_a_wrong_code_is_kept_and_explained(game, client):
    page = client.get("/join", {"code": "NOPE12"})
    assert (page.status_code, "No table has that code" in page.text, "NOPE12" in page.text) == (404, True, True)


def test_a_taken_character_cannot_be_taken_again(game, link):
    sit(game, link, "Dex Marrow")
    assert "Someone has just taken Dex Marrow" in sit(game, link, "Dex Marrow")[1].text
    assert game.campaign.seats.count() == 1


def test_an_npc_cannot_be_taken(game, link):
    assert "Pick at least one character" in sit(game, link, "Heavy droid")[1].text


def test_a_returning_player_gets_the_seat_back_with_one_tap(game, link, seating):
    old, _ = sit(game, link, "Dex Marrow", "Vessa Orin")
    new, table = Client(), f"/seat/{game.campaign.pk}/"
    assert "Waiting for the GM" in new.post(link, {"claim": game.id("Dex Marrow")}, follow=True).text
    assert "Dex Marrow and Vessa Orin" in game.regions()["inbox"]
    seating("hand-over", seat=game.campaign.seats.last().pk)
    assert game.campaign.seats.get().characters.count() == 2
    assert (old.get(table).status_code, new.get(table).status_code) == (403, 200)


def test_a_claim_that_is_turned_down_loses_its_place(game, link, seating):
    old, new, table = sit(game, link, "Dex Marrow")[0], Client(), f"/seat/{game.campaign.pk}/"
    new.post(link, {"claim": game.id("Dex Marrow")})
    seating("turn-down", seat=game.campaign.seats.last().pk)
    assert (old.get(table).status_code, new.get(table).status_code) == (200, 403)


def test_a_freed_character_can_be_taken(game, link, seating):
    sit(game, link, "Dex Marrow")
    seating("free", seat=game.campaign.seats.get().pk)
    assert sit(game, link, "Dex Marrow")[1].status_code == 200


def test_a_closed_table_keeps_its_seats_and_takes_no_more(game, link, seating):
    phone, _ = sit(game, link, "Dex Marrow")
    seating("open", on="false")
    assert "closed this table" in sit(game, link, "Vessa Orin")[1].text
    assert phone.get(link, follow=True).status_code == 200


def test_the_invitation_takes_only_this_computers_addresses(game, gm_client, seating, monkeypatch):
    monkeypatch.setattr("campaign.web.addresses.lan_addresses", lambda: [("127.0.0.2", "wifi"), ("127.0.0.3", "cable")])
    invite = f"/gm/{game.campaign.pk}/invite"
    assert "QR code for http://127.0.0.2:80/join/" in gm_client.get(invite).text
    assert seating("address", address="http://elsewhere.test").status_code == 422
    seating("address", address="http://127.0.0.3:80")
    assert "QR code for http://127.0.0.3:80/join/" in gm_client.get(invite).text


@pytest.mark.parametrize(("found", "warned"), [([], True), ([("127.0.0.2", "wifi")], False)])
def test_the_invitation_says_when_the_laptop_is_on_no_network(game, gm_client, monkeypatch, found, warned):
    monkeypatch.setattr("campaign.web.addresses.lan_addresses", lambda: found)
    page = gm_client.get(f"/gm/{game.campaign.pk}/invite", headers={"host": "localhost:8000"}).text
    assert ("on no network" in page, "localhost:8000" in page) == (warned, warned)
