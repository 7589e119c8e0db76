import re


def test_the_screen_lists_the_party_alone_with_the_points_that_they_have(game, gm_client):
    game.do("award", **{f"character_points.{game.id('Dex Marrow')}": 4})
    page = gm_client.get(f"/gm/{game.campaign.pk}/award").text
    rows = re.findall(r'aria-label="Character Points for ([^"]+)"> <small>has (\d+)', page)
    assert rows == [("Dex Marrow", "11"), ("Sergeant Flint", "5"), ("Vessa Orin", "6")]
    assert str(game.last.pk) in page


def test_it_offers_to_undo_nothing_but_an_award(game, gm_client):
    game.do("override", "Dex Marrow", wound=1)
    assert "Undo this" not in gm_client.get(f"/gm/{game.campaign.pk}/award").text
