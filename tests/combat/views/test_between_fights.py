"""Who may open each of the pages."""

import pytest
from django.test import Client

FOR_THE_GM = ["downtime", "award", "compare"]
FOR_EVERYONE = ["our-rules", "summary", "log.md"]


@pytest.mark.parametrize("page", FOR_THE_GM + FOR_EVERYONE)
def test_who_gets_in(game, gm_client, other_gm, phone_client, page):
    gm_route, seat_route = (f"/{kind}/{game.campaign.pk}/{page}" for kind in ("gm", "seat"))
    phone, rival = phone_client(game.seat("Dex Marrow")), Client()
    rival.force_login(other_gm)
    assert [each.get(gm_route).status_code for each in (gm_client, rival, phone, Client())] == [200, 404, 302, 302]
    expected = [200, 403] if page in FOR_EVERYONE else [404, 404]
    assert [each.get(seat_route).status_code for each in (phone, Client())] == expected
    assert gm_client.post(gm_route).status_code == 405


@pytest.mark.parametrize("page", FOR_THE_GM + FOR_EVERYONE)
def test_an_empty_campaign_has_every_page(campaign, gm_client, page):
    assert gm_client.get(f"/gm/{campaign.pk}/{page}").status_code == 200


@pytest.mark.parametrize("page", ["our-rules", "summary"])
def test_a_phone_is_shown_none_of_the_gms_links(game, phone_client, page):
    game.start()
    text = phone_client(game.seat("Dex Marrow")).get(f"/seat/{game.campaign.pk}/{page}").text
    assert "Back to the table" in text
    assert not [word for word in ("/gm/", "Downtime", "Reset", "GM&#39;s version", "GM's version") if word in text]
