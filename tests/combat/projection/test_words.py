"""What happens to a character is said where their player, or the GM, is looking."""

import html
import re

import pytest

from campaign.db.locking import editing
from campaign.models import Campaign, Character
from combat.projection.visibility import seen_story
from combat.storage.first_stories import with_facts
from combat.storage.log import read_story
from combat.viewers import Viewer
from rules.state.story import Beat
from tests.rules.wording import broken_in

VESSA, FLINT, DEX = "Vessa Orin", "Sergeant Flint", "Dex Marrow"


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def own_regions(game, seat):
    """All of a phone but its log, which is on a tab of its own."""
    return words(" ".join(region for name, region in game.regions(seat).items() if name != "log"))


def test_a_player_is_told_of_an_award_until_they_next_act(game):
    seat, other = game.seat(VESSA), game.seat(FLINT)
    game.do("award", **{f"character_points.{game.id(VESSA)}": 3})
    assert "Vessa Orin is awarded 3 Character Points." in own_regions(game, seat)
    assert "awarded" not in own_regions(game, other)
    game.do("roll", VESSA, by=seat, skill="search")
    assert "awarded" not in own_regions(game, seat)


def test_an_accepted_contact_is_news_and_is_offered_to_the_party_s_side(game, gm_client):
    seat = game.seat(DEX)
    game.do("know-a-guy", DEX, by=seat, name="Old Jun")
    game.do("accept-contact", number=0)
    assert "Dex Marrow's contact, Old Jun. Accepted." in own_regions(game, seat)
    dialog = gm_client.get(f"/gm/{game.campaign.pk}/add").text
    (button,) = [tag for tag in re.findall(r"<button[^>]*>", dialog) if game.id("Old Jun") in tag]
    assert '"side": "Republic"' in button


def test_a_hero_in_hiding_is_told_what_happens_to_them_and_nobody_else_is(game):
    seat, other = game.start().seat(DEX), game.seat(FLINT)
    game.do("mark", DEX, hidden=True)
    game.do("harm", DEX, damage="4D", cause="a falling crate")
    assert "Dex Marrow takes 4D from a falling crate." in own_regions(game, seat)
    assert "falling crate" not in str(game.regions(other))


def test_a_correction_to_a_volley_says_what_changed(game):
    game.start(choice="last")
    game.do("orders", DEX, standing_order="never")
    game.do("give-turn", "Battle droid 1")
    game.dice.queue("attack", 30, 1, 1, 1, 1, 1).queue("damage", 14).queue("resistance", 9)
    game.attack("Battle droid 1", DEX, mode="squad")
    game.do("correct", entry=game.last.pk, roll=f"{game.id(DEX)}/resistance/0", total=40)
    story = read_story(game.last)
    assert [(beat.text, beat.result.text, beat.notes) for beat in story[1:2]] == [
        ("And so: Dex Marrow: 1 hit from 6 shots.", "No effect", ("was: wounded",))
    ]
    assert story[-1].text.startswith("Dex Marrow: now healthy")
    assert broken_in(story) == []


def test_a_run_of_undo_and_redo_takes_one_line_and_says_what_came_back(game):
    seat = game.start().seat(DEX)
    game.do("override", DEX, wound=1)
    for kind in ("undo", "redo") * 8 + ("undo",):
        game.do(kind)
    for viewer in (None, seat):
        log = words(game.regions(viewer)["log"])
        assert (log.count("Undone"), log.count("Redone")) == (1, 0)
        assert "Dex Marrow: now healthy." in log
        assert "Ambush at the landing pad begins." in log


def test_undoing_a_secret_leaves_the_players_their_line(game):
    seat = game.start().seat(DEX)
    game.do("roll", "Sniper", skill="search")
    game.do("override", DEX, wound=1)
    game.do("undo")
    before = game.regions(seat)["log"]
    game.do("undo")
    assert game.regions(seat)["log"] == before


def test_the_downtime_page_says_who_died(game, gm_client):
    game.do("override", DEX, wound=4)
    game.do("pass-time", amount=1, unit="days")
    page = words(gm_client.get(f"/gm/{game.campaign.pk}/downtime").text)
    assert "Dex Marrow is dead." in page
    assert "Time stopped: Dex Marrow died" in page
    assert "Nobody is hurt" not in page


def test_one_of_a_squad_chooses_by_their_own_name(game):
    seat = game.seat(DEX)
    game.do("remove", "Heavy droid")
    game.dice.queue("initiative", 4, 20)
    game.do("start")
    for viewer in (seat, Viewer("screen", game.campaign)):
        assert "Battle droid 1 chooses" in own_regions(game, viewer)


def test_the_gm_s_targets_say_who_is_hidden(game):
    assert "Sniper, hidden" in game.start().regions()["stage"]


@pytest.mark.parametrize("open_dice", [False, True])
def test_a_note_gives_an_npc_s_strength_away_only_with_open_dice(game, open_dice):
    with editing(game.campaign.pk):
        Campaign.objects.update(open_dice=open_dice)
        Character.objects.filter(name__in=("Heavy droid", DEX)).update(strength="1D")
    game.start()
    for who, told in (("Heavy droid", open_dice), (DEX, True)):
        game.dice.queue("damage", 6).queue("resistance", 10)
        game.do("harm", who, ignores_armour=True)
        (beat,) = seen_story(Viewer("screen", game.campaign), read_story(game.last))
        assert ("1 stun in 30 minutes: as many as Strength dice" in beat.notes) is told


def test_such_a_note_is_kept_from_players_in_an_old_entry_too(game):
    old = with_facts((Beat("Thug wakes.", notes=("wakes with 2 stuns",)),), "next-round")
    assert seen_story(Viewer("screen", game.campaign), old)[0].notes == ()


class TestAPowersForm:
    @pytest.fixture
    def ask(self, game, phone_client):
        phone = phone_client(game.start().seat(VESSA))
        game.do("give-turn", VESSA)
        return lambda path, **fields: words(phone.get(f"/seat/{game.campaign.pk}/{path}", fields).text)

    def test_opens_with_its_description_dice_difficulty_and_odds(self, game, ask):
        dialog = ask(f"actor/{game.id(VESSA)}/actions")
        assert "You move a thing without touching it." in dialog
        assert re.search(r"Alter \dD\S* needs \d+ Very Easy \d+ · in sight \+2 \S+% to succeed", dialog)

    def test_follows_what_is_chosen(self, game, ask):
        with editing(game.campaign.pk):
            Character.objects.get(name=VESSA).skills.filter(name="alter").update(code="1D")
        power = next(power.id for power in game[VESSA].sheet.powers if power.name == "Telekinesis")
        needs = game.table.switches.difficulty(0)
        assert needs <= 6
        odds = ask("power-odds", who=game.id(VESSA), power=power)
        assert odds == f"Alter 1D needs {needs} Very Easy {needs} {(7 - needs) / 6:.0%} to succeed"

    @pytest.mark.parametrize("open_dice", [False, True])
    def test_gives_odds_against_an_npc_only_with_open_dice(self, game, ask, open_dice):
        Campaign.objects.update(open_dice=open_dice)
        power = next(power.id for power in game[VESSA].sheet.powers if power.name == "Force Push")
        odds = ask("power-odds", who=game.id(VESSA), power=power, target=game.id("Heavy droid"))
        assert "needs Heavy droid's roll" in odds
        assert ("%" in odds) is open_dice


def test_the_fled_and_the_dead_look_different(game):
    seat = game.start().seat(DEX)
    game.do("mark", "Heavy droid", out="fled")
    game.do("mark", "Battle droid 1", out="fled")
    game.do("override", "Battle droid 2", wound=5)
    order = words(game.regions(seat)["order"])
    assert "Heavy droid: Fled" in order
    assert "1 Fled 2 Killed" in order


def test_players_read_a_fighter_s_damage_and_its_countdown(game):
    game.do("open-encounter", encounter=game.campaign.encounters.get(name__contains="blockade").pk)
    game.start().dice.queue("damage", 35).queue("resistance", 10).queue("damage table", 2).queue("countdown", 3)
    game.do("harm", "Ion fighter 1")
    regions = game.regions(Viewer("screen", game.campaign))
    assert "1 Severely damaged Explodes 3 rounds" in words(regions["order"])
    assert "1: Explodes in 3 rounds" in words(regions["cast"])


def test_the_size_of_a_craft_s_loss_is_kept_from_players(game):
    game.do("open-encounter", encounter=game.campaign.encounters.get(name__contains="blockade").pk)
    game.start().dice.queue("damage", 12).queue("resistance", 10).queue("damage table", 1)
    game.do("harm", "Ion fighter 1")
    story = read_story(game.last)
    assert story[0].notes == ("maneuverability −1D",)
    assert seen_story(Viewer("screen", game.campaign), story)[0].notes == ("loses maneuverability",)
