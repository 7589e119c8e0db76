"""What a control starts from, offers or would take back is what the person at it expects."""

import pytest

from combat.projection.prompts import point_offers
from combat.projection.turn import composer
from combat.storage import log
from combat.viewers import Viewer
from rules.base.refusal import Refusal

DEX, FLINT = "Dex Marrow", "Sergeant Flint"


def offers(game):
    return point_offers(game.table, log.player_rolls(game.campaign))


def test_stun_holds_for_the_turn_and_the_log_says_how_the_gun_was_set(game):
    def ticked():
        return composer(game.table, Viewer("gm", game.campaign), game[DEX]).stun

    game.start().do("give-turn", DEX)
    shot = {"actions": 4, "target_number": 500}
    game.attack(DEX, "Heavy droid", stun=True, **shot)
    assert ticked()
    assert game.said.endswith("Set to stun.")
    game.attack(DEX, "Heavy droid", **shot)
    assert not ticked()
    assert game.said.endswith("Set to kill.")
    game.attack(DEX, "Heavy droid", stun=True, **shot)
    game.do("next-round")
    assert not ticked()


@pytest.mark.parametrize("kind", ["repair", "treat"])
def test_no_point_goes_on_a_failure_that_has_been_made_good(game, kind):
    armour = game[FLINT].sheet.armour[0].id
    game.do("override", FLINT, wound=1, **{f"armour.{armour}": 1})
    game.dice.queue({"repair": "armor repair", "treat": "first aid"}[kind], 7)
    game.do(kind, DEX, target=game.id(FLINT), part=armour)
    (offer,) = offers(game)
    game.do("override", FLINT, wound=0, **{f"armour.{armour}": 0})
    assert not offers(game)
    with pytest.raises(Refusal, match="would change nothing"):
        game.do("spend-point", entry=offer.entry, roll=offer.roll.key)
    game.do("undo")
    points = game[DEX].character_points
    game.do("spend-point", entry=offer.entry, roll=offer.roll.key)
    assert game[DEX].character_points == points - 1


def test_a_hero_killed_in_a_volley_is_offered_the_point_for_the_worst_hit_first(game):
    game.start(choice="last").do("orders", DEX, standing_order="never")
    game.do("give-turn", "Battle droid 1")
    game.dice.queue("damage", 15, 27)
    game.dice.queue("resistance", 10, 10)
    game.attack("Battle droid 1", DEX, mode="squad", target_number=1)
    urgent = [offer.result for offer in offers(game) if offer.urgent]
    assert urgent == ["Killed", "Mortally wounded", "Incapacitated", "Wounded"]


def test_undo_names_a_step_in_another_encounter_or_out_of_sight(game):
    game.start()
    assert "takes back" not in game.regions()["history"]
    who = game.due
    game.do("end-turn", who)
    assert who in game.regions()["history"]
    blockade = game.campaign.encounters.get(name="Running the blockade")
    game.do("add", encounter=blockade.pk, actors=game.template("Battle droid"), side="Separatists")
    assert f"In Running the blockade: {game.said}" in game.regions()["history"]
