"""What an import adds to the house rules, in a game."""

import pytest

from campaign.exchange.readers.formats import read_text
from campaign.exchange.storage.fitting import fit_to_campaign
from campaign.exchange.storage.saving import save_readings
from campaign.models import Character
from combat.storage.log import read_story
from rules.base.refusal import Refusal
from rules.base.values import encode
from tests.combat.random_rules import saving

TOUT = "Tout\nDEX 3D\nSpecial Abilities:\nGills: +2D to swimming."


def bring(game, text):
    game.campaign.refresh_from_db()
    readings = read_text(text)
    fit_to_campaign(readings, game.campaign)
    save_readings(campaign_id=game.campaign.pk, readings=readings, role="npc")


def change(game, **rules):
    game.do("house-rules", **saving(game.table, rules))


def keys(game):
    return [rule.key for rule in game.table.house_rules]


def change_logged_whole(game, **rules):
    """As it was logged before release 0.2.0."""
    before = game.table.house_rules
    change(game, **rules)
    whole = [["house_rules"], encode(before), encode(game.table.house_rules)]
    game.campaign.entries.filter(pk=game.last.pk).update(changes=[whole])


@pytest.mark.parametrize("change", [change, change_logged_whole])
def test_changes_of_rules_undo_and_redo_around_an_imported_ability(game, change):
    change(game, first={"name": "First", "add": {"dice": "1D"}})
    bring(game, TOUT)
    change(game, second={"name": "Second", "add": {"dice": "1D"}})
    for kind, held in (("undo", "first gills"), ("undo", "gills"), ("redo", "first gills")):
        game.do(kind)
        assert keys(game) == held.split()
    game.do("redo")
    assert keys(game) == ["first", "gills", "second"]


def test_a_change_of_rules_logs_only_those_that_it_touches(game):
    change(game, order={"name": "Order", "add": {"dice": "1D"}}, last={"name": "Last", "add": {"dice": "1D"}})
    before = game.table.house_rules
    change(game, order={"name": "Order", "when": {"roll": ["attack"]}, "add": {"dice": "2D"}})
    assert {path[1] for path, *_ in game.last.changes} == {"order"}
    change(game, order=None)
    bring(game, TOUT)
    game.do("undo")
    game.do("undo")
    assert (keys(game), game.table.house_rules[:2]) == (["order", "last", "gills"], before)


@pytest.mark.parametrize("change", [change, change_logged_whole])
def test_undo_does_not_put_a_deleted_rule_over_an_imported_one(game, change):
    change(game, gills={"name": "Gills", "add": {"dice": "1D"}})
    change(game, gills=None)
    bring(game, TOUT)
    with pytest.raises(Refusal, match="house rules changed outside the log"):
        game.do("undo")


@pytest.mark.parametrize(("weapon", "dice"), [("fists", "4D"), ("own claws", "5D")])
def test_a_species_claws_add_to_fists_and_not_to_claws_on_the_sheet(game, weapon, dice):
    ulb = "Ulb\nAttribute Dice: 12D\nSTRENGTH 2D/5D\nSpecial Abilities:\nClaws: STR+1D damage.\n"
    bring(game, ulb)
    bring(game, "Tout\nSpecies: Ulb\nDEX 9D\nSTR 3D\nBrawling 12D\nEquipment: filed claws (STR+2D)")
    game.do("add", actors=Character.objects.get(name="Tout").pk, side="Separatists")
    game.start().skip_to("Tout")
    held = "fists" if weapon == "fists" else game.weapon("Tout", "filed claws")
    game.do("attack", "Tout", weapon=held, targets=[game.id("Sergeant Flint")])
    while pending := game.campaign.pending.first():
        game.answer(pending.asked[0].options[-1].value)
    (damage,) = [roll for beat in read_story(game.last) for roll in beat.rolls if roll.pool.kind == "damage"]
    assert str(damage.pool.code) == dice
