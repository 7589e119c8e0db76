import pytest

from campaign.models import Campaign
from combat.viewers import Viewer


def screen(game, **settings):
    Campaign.objects.update(**settings)
    game.campaign.refresh_from_db()
    return game.regions(Viewer("screen", game.campaign))


def test_an_encounter_is_not_shown_until_it_starts(game):
    assert "Ambush" not in str(screen(game))
    assert "droid" not in str(screen(game))
    game.do("start")
    assert "chooses first or last" in screen(game)["spotlight"]


def test_a_squad_acts_under_its_own_name_and_the_hidden_are_never_next(game):
    game.start().skip_to("Heavy droid")
    assert "<dt>Next</dt><dd>Battle droids</dd>" in screen(game)["spotlight"]
    game.skip_to("Battle droid 6")
    assert ">Battle droids</h1>" in screen(game)["spotlight"]
    assert "Sniper" not in str(screen(game))


@pytest.mark.parametrize(("open_dice", "dice"), [(False, 0), (True, 3)])
def test_an_npcs_dice_show_only_when_they_are_open(game, open_dice, dice):
    game.start().do("roll", "Battle droid 1", skill="blaster")
    roll = screen(game, open_dice=open_dice)["last-roll"]
    assert (roll.count('class="die'), "<b>9</b>" in roll) == (dice, True)


def test_a_secret_roll_leaves_the_last_one_up(game):
    before = screen(game.start())["last-roll"]
    game.do("roll", "Dex Marrow", skill="con", secret=True)
    assert screen(game)["last-roll"] == before


@pytest.mark.parametrize(("allowed", "table_open"), [(True, True), (True, False), (False, True)])
def test_the_join_code_shows_only_while_allowed_and_the_table_is_open(game, allowed, table_open):
    regions = screen(game, screen_shows_code=allowed, table_open=table_open, join_address="http://table.test")
    shown = allowed and table_open
    assert (game.campaign.join_code in str(regions), "<img" in regions["invitation"]) == (shown, shown)


def test_in_a_crowd_numbered_extras_share_a_row(game):
    game.start().do("add", actors=game.template("Trooper"), count=2, alone=True, side="Separatists")
    assert screen(game)["cast"].count('class="name">Trooper') == 2
    game.do("add", actors=game.template("Trooper"), count=10, alone=True, side="Separatists")
    cast = screen(game)["cast"]
    assert (cast.count('class="name">Trooper'), "12 of 12 standing" in cast) == (1, True)


def test_a_players_last_target_shows_until_it_hides(game):
    game.start().skip_to("Sergeant Flint")
    game.dice.queue("attack", 2)
    game.attack("Sergeant Flint", "Battle droid 1", actions=2)
    assert "<dt>Last target</dt><dd>Battle droid 1</dd>" in screen(game)["spotlight"]
    game.do("mark", "Battle droid 1", hidden=True)
    assert game.id("Battle droid 1") not in str(screen(game))


def test_a_squads_troubles_are_counted(game):
    game.start()
    for name in "Battle droid 2", "Battle droid 3":
        game.do("override", name, stuns=1)
    assert ">2 stunned<" in screen(game)["cast"]
