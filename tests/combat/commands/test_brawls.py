"""Objects and techniques, through the real commands and the database."""

import pytest
from django.core.exceptions import ValidationError

from campaign.db.locking import editing
from campaign.models import Armour, Character
from combat.projection.more import more_dialog
from combat.projection.summary import summarise
from combat.projection.turn import composer
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.log import read_story
from combat.viewers import Viewer
from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.state.health import Wear
from tests.game import Game

FLINT, DOOR = "Sergeant Flint", "Blast door"


def test_a_door_is_placed_shot_corrected_restored_and_undone(game, gm):
    game.start().skip_to(FLINT)
    for fields, reason in [({"name": "Wall"}, "body dice"), ({"name": "Wall", "body": "+2"}, "at least 1D")]:
        with pytest.raises(Refusal, match=reason):
            game.do("add-object", **fields)
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("add-object", name=DOOR, by=game.seat(FLINT))
    game.do("add-object", name=DOOR)
    assert (game.said, str(game[DOOR].sheet.body)) == ("Placed: Blast door.", "6D")

    game.dice.queue("attack", 15).queue("damage", 20).queue("resistance", 10)
    game.attack(FLINT, DOOR, actions=2)
    shot = game.last
    assert game[DOOR].condition.hull.wear is Wear.HEAVILY_DAMAGED
    game.do("override-object", DOOR, body="8D")
    restored = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    assert (str(restored[DOOR].sheet.body), restored[DOOR].condition) == ("8D", game[DOOR].condition)
    summary = summarise(game.campaign.encounters.get(pk=game.table.encounter), Viewer("gm", game.campaign))
    assert list(summary.sides) == ["Republic", "Separatists"]

    game.do("correct", entry=shot.pk, band="long")
    assert game[DOOR].condition.hull.wear is Wear.UNDAMAGED
    while DOOR in [game.table.actors[who].name for who in game.table.fight.combatants]:
        game.do("undo")
    assert Character.objects.get(campaign=game.campaign, name=DOOR).archived


def test_a_miss_is_corrected_to_a_shot_into_the_cover(game, gm_client):
    game.start().skip_to(FLINT)
    game.do("orders", "Heavy droid", standing_order="never")
    game.dice.queue("attack", 16)
    game.attack(FLINT, "Heavy droid", cover=2)
    shot = game.last.pk
    assert "The cover is" not in gm_client.get(f"/gm/{game.campaign.pk}/entry/{shot}").text
    game.do("undo")
    game.do("add-object", name=DOOR)
    game.dice.queue("attack", 16)
    game.attack(FLINT, "Heavy droid", cover=2)
    assert "The cover is" in gm_client.get(f"/gm/{game.campaign.pk}/entry/{game.last.pk}").text
    game.do("correct", entry=game.last.pk, through=game.id(DOOR))
    assert "hits Blast door, in front of Heavy droid" in game.regions()["log"]


def test_a_player_is_offered_the_repair_of_an_ally_s_droid_and_not_a_foe_s(game):
    game.do("add", actors=game.template("Heavy droid"), side="Republic")
    game.start().skip_to(FLINT)
    for droid in ("Heavy droid", "Heavy droid 2"):
        game.do("override", droid, wound=1)
    offered = more_dialog(game.table, game.seat(FLINT), game[FLINT], actions=1, as_squad=False)["repairs"]
    assert [(task.label, task.needs, task.odds) for task in offered] == [("Heavy droid 2's body", 10, "3D: 59%")]


def test_a_medpac_s_odds_are_of_the_dice_that_it_will_roll(game):
    game.start().skip_to(FLINT)
    for patient in (FLINT, "Dex Marrow"):
        game.do("override", patient, wound=1)
    offered = more_dialog(game.table, game.seat(FLINT), game[FLINT], actions=1, as_squad=False)["treatments"]
    dice = {task.label: task.odds.partition(":")[0] for task in offered}
    assert DieCode.parse(dice["Heal Dex Marrow"]) - DieCode.parse(dice[f"Heal {FLINT}"]) == DieCode(1)
    game.do("treat", FLINT, target=game.id(FLINT))
    assert read_story(game.last)[0].rolls[0].pool.size == dice[f"Heal {FLINT}"]


def test_someone_disarmed_is_not_handed_a_grenade(game):
    game.start(choice="last")
    game.do("orders", FLINT, standing_order="never")
    game.dice.queue("attack", 40)
    game.attack("Heavy droid", FLINT, called_for="disarm")
    game.skip_to(FLINT)
    assert composer(game.table, Viewer("gm", game.campaign), game[FLINT]).weapon == game.weapon(FLINT, "Knife")


def test_a_disarmed_character_s_turn_offers_to_pick_the_weapon_up(game):
    game.start().skip_to(FLINT)
    game.dice.queue("attack", 40)
    game.do("orders", "Heavy droid", standing_order="never")
    game.attack(FLINT, "Heavy droid", called_for="disarm")
    game.skip_to("Heavy droid")
    assert "Pick up" in game.regions()["stage"]
    game.do("draw", "Heavy droid", weapon=game.weapon("Heavy droid", "Repeating blaster"), actions=2)
    assert "Pick up" not in game.regions()["stage"]


def test_a_technique_goes_on_the_sheet_and_comes_off_with_undo(game):
    flint = Character.objects.get(name=FLINT)
    with editing(game.campaign.pk):
        flint.skills.create(name="brawling: martial arts", code="7D")
    game.do("rules", preset="book")
    game.start().skip_to(FLINT)
    game.attack(FLINT, "Battle droid 1", weapon="Fists", brawl="sweep")
    assert Character.objects.get(name=FLINT).techniques == "sweep"
    game.do("undo")
    assert game[FLINT].sheet.techniques == ()


def test_the_places_that_armour_covers_are_checked_and_given_one_spelling():
    field = Armour._meta.get_field("covers")
    assert field.clean(" Head,torso, head,", None) == "head, torso"
    with pytest.raises(ValidationError, match="“tail” is not one of these"):
        field.clean("head, tail", None)
