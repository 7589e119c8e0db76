"""A craft remembers its crew."""

import pytest

from campaign.db.copying import copy_actor
from campaign.models import Character, Craft
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.encounters import copy_encounter, create_encounter
from rules.base.refusal import Refusal
from tests.game import Game

CREW = {"Vessa Orin": "shields", "Sergeant Flint": "gunner", "Dex Marrow": "pilot"}


def aboard(game, craft="Late Fee"):
    table = game.table
    return {table.actors[who].name: table.fight.combatants[who].station for who in table.fight.crew(game.id(craft))}


def next_encounter(game):
    encounter = create_encounter(campaign=game.campaign, name="Chase", sides=["Us", "Them"])
    game.do("open-encounter", encounter=encounter.pk)


def add_with_crew(game, craft="Late Fee"):
    game.do("add", with_crew=game.id(craft), side=game.table.fight.sides[0])


def test_the_demo_s_ship_brings_its_crew_in_one_step_that_undoes(game):
    next_encounter(game)
    before = game.table
    add_with_crew(game)
    assert aboard(game) == CREW
    assert {place.side for place in game.table.fight.combatants.values()} == {"Us"}
    game.do("undo")
    assert game.table == before


def test_it_remembers_the_last_stations_through_a_fight(game):
    add_with_crew(game)
    game.start()
    game.do("board", "Sergeant Flint", craft=game.id("Late Fee"), station="pilot", free=True)
    game.do("board", "Vessa Orin", free=True)
    game.do("end-fight")
    next_encounter(game)
    add_with_crew(game)
    assert aboard(game) == CREW | {"Sergeant Flint": "pilot", "Dex Marrow": "gunner"}


def test_undoing_a_boarding_is_forgetting_it(game):
    game.do("add", actors=game.id("Late Fee"), side="Republic")
    game.do("board", "Vessa Orin", craft=game.id("Late Fee"), station="pilot", free=True)
    game.do("undo")
    game.do("muster", "Late Fee")
    assert aboard(game) == CREW
    with pytest.raises(Refusal, match="no crew left"):
        game.do("muster", "Late Fee")


def test_a_named_npc_comes_along_and_the_dead_and_extras_do_not(game):
    mate = Character.objects.create(campaign=game.campaign, name="Mate", role="npc")
    game.do("add", actors=[mate.pk, game.id("Late Fee")], side="Republic")
    stations = {"Mate": "gunner", "Sniper": "passenger", "Dex Marrow": "pilot", "Vessa Orin": "shields"}
    game.do("set-crew", "Late Fee", **{f"stations.{game.id(name)}": at for name, at in stations.items()})
    assert aboard(game) == stations
    game.do("override", "Vessa Orin", wound=5)
    next_encounter(game)
    add_with_crew(game)
    assert aboard(game) == {"Mate": "gunner", "Dex Marrow": "pilot"}


def test_setting_the_crew_swaps_stations_and_puts_the_rest_ashore(game):
    add_with_crew(game)
    flint, dex = (f"stations.{game.id(name)}" for name in ("Sergeant Flint", "Dex Marrow"))
    with pytest.raises(Refusal, match="one pilot"):
        game.do("set-crew", "Late Fee", **{flint: "pilot", dex: "pilot"})
    game.do("set-crew", "Late Fee", **{flint: "pilot", dex: "shields"})
    assert aboard(game) == {"Sergeant Flint": "pilot", "Dex Marrow": "shields"}


def test_a_duplicate_and_a_campaign_file_keep_the_crew(game, gm):
    copy_actor(Craft.objects.get(name="Late Fee"), names=["Early Bird"])
    restored = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    add_with_crew(restored, "Early Bird")
    assert aboard(restored, "Early Bird") == CREW


def test_in_a_copied_encounter_a_craft_remembers_the_copies_of_its_crew(game):
    game.do("add", actors=game.template("Ion fighter"), side="Separatists")
    game.do("board", "Heavy droid", craft=game.id("Ion fighter"), station="gunner", free=True)
    game.do("board", "Heavy droid", free=True)
    game.do("open-encounter", encounter=copy_encounter(encounter=game.campaign.encounters.get(name__contains="pad")).pk)
    game.do("muster", "Ion fighter")
    assert aboard(game, "Ion fighter") == {"Heavy droid": "gunner"}


def test_the_button_is_wherever_the_gm_would_look(game, gm_client):
    def page(path):
        return gm_client.get(f"/gm/{game.campaign.pk}/{path}").text

    places = ("add", f"actor/{game.id('Late Fee')}", f"encounter-{game.campaign.encounter_id}")
    assert "Add Late Fee, crew aboard" in page("add")
    game.do("add", actors=game.id("Late Fee"), side="Republic")
    assert all('data-do="muster"' in page(path) for path in places)
    game.do("muster", "Late Fee")
    assert not any('data-do="muster"' in page(path) for path in places)


def test_a_craft_that_arrives_hidden_keeps_its_crew_secret_until_it_is_revealed(game):
    mate = Character.objects.create(campaign=game.campaign, name="Mate", role="npc")
    Craft.objects.create(campaign=game.campaign, name="Raider", role="npc", habits={"crew": {str(mate.pk): "pilot"}})
    game.start().do("add", with_crew=game.id("Raider"), side="Separatists", hidden=True)
    assert not game.last.public
    assert game.table.secret(str(mate.pk))
    game.do("mark", "Raider", hidden=False)
    assert not game.table.secret(str(mate.pk))
    assert str(mate.pk) in game.table.fight.order
