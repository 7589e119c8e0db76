"""An encounter's sides, and its copies of templates."""

import pytest

from campaign.db.locking import editing
from campaign.models import Character
from rules.base.refusal import Refusal


def page(game, client):
    return client.get(f"/gm/{game.campaign.pk}/encounter-{game.campaign.encounter_id}").text


def test_a_side_is_renamed_everywhere_even_in_mid_fight(game):
    game.start()
    game.do("rename-side", side="Republic", name="Rebels")
    assert "Republic" not in repr(game.table.fight)
    game.do("reset")
    assert game.table.fight.combatants[game.id("Dex Marrow")].side == "Rebels"


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("rename-side", {"side": "Republic", "name": "Separatists"}, "already"),
        ("rename-side", {"side": "Republic", "name": " "}, "a name"),
        ("rename-side", {"side": "Hutts", "name": "Pykes"}, "no such side"),
        ("remove-side", {"side": "Republic"}, "at least two"),
        ("update-copies", {}, "the same as its template"),
    ],
)
def test_what_cannot_be_done_says_why(game, kind, fields, reason):
    with pytest.raises(Refusal, match=reason):
        game.do(kind, **fields)


def test_a_side_can_go_once_it_is_empty(game, gm_client):
    game.do("mark", "Sniper", side="Huts")
    with pytest.raises(Refusal, match="Someone is on"):
        game.do("remove-side", side="Huts")
    assert "remove-side" not in page(game, gm_client)
    game.do("mark", "Sniper", side="Separatists")
    assert "remove-side" in page(game, gm_client)
    game.do("remove-side", side="Huts")
    assert game.table.fight.sides == ("Republic", "Separatists")


def test_a_template_s_edit_is_offered_to_prepared_encounters(game, gm_client):
    game.do("map")
    game.do("mark", "Battle droid 2", hidden=True)
    assert "afresh" not in page(game, gm_client)
    with editing(game.campaign.pk):
        Character.objects.filter(pk=game.template("Battle droid")).update(move=3)
    assert "not the same as 6 of its copies" in " ".join(page(game, gm_client).split())
    old, before = game.id("Battle droid 2"), game.table
    game.do("update-copies", template=game.template("Battle droid"))
    fresh = game["Battle droid 2"]
    assert (fresh.sheet.move, game.table.fight.combatants[fresh.id]) == (3, before.fight.combatants[old])
    assert "afresh" not in page(game, gm_client)
    game.do("undo")
    assert game.table == before
    game.start()
    assert "afresh" not in page(game, gm_client)
    with pytest.raises(Refusal, match="Reset it first"):
        game.do("update-copies")
