import pytest

from campaign.db.locking import editing
from campaign.models import Character
from combat.models import Entry
from rules.base.refusal import Refusal


def test_undo_and_redo_of_a_wounding_hit(game):
    game.start()
    before = game.table
    game.dice.queue("attack", 25).queue("damage", 30).queue("resistance", 10)
    game.attack("Vessa Orin", "Heavy droid")
    after = game.table
    game.do("undo")
    assert game.table == before != after
    assert "Undone: Vessa Orin strikes" in game.regions()["log"]
    game.do("redo")
    assert game.table == after


def test_a_round_change_that_was_undone_stays_undone(game):
    game.start().skip_to("Battle droid 1")
    game.do("end-turn", "Battle droid 1", squad=True)
    game.do("undo")
    game.do("override", "Dex Marrow", stuns=1)
    assert (game.table.fight.round, game.table.clock) == (1, 0)


def test_redo_goes_in_the_order_of_the_steps(game):
    for points in (1, 2, 3):
        game.do("override", "Dex Marrow", character_points=points)
    for kind in ("undo", "undo", "undo", "redo", "redo"):
        game.do(kind)
    assert game["Dex Marrow"].character_points == 2


def test_a_new_command_clears_redo(game):
    game.do("override", "Dex Marrow", wound=1)
    game.do("undo")
    game.do("roll", "Dex Marrow", skill="search")
    with pytest.raises(Refusal, match="nothing to redo"):
        game.do("redo")


def test_undoing_an_arrival_archives_it(game):
    game.do("improvise", name="Thief", side="Separatists")
    game.do("undo")
    assert Character.objects.get(name="Thief").archived


def test_undo_never_overwrites_a_later_admin_edit(game):
    game.do("override", "Dex Marrow", character_points=1)
    Character.objects.filter(name="Dex Marrow").update(character_points=9)
    with pytest.raises(Refusal, match="Dex Marrow's character points changed outside the log"):
        game.do("undo")
    assert game["Dex Marrow"].character_points == 9


def test_an_admin_edit_of_something_else_does_not_stop_it(game):
    game.do("override", "Dex Marrow", wound=1)
    Character.objects.filter(name="Dex Marrow").update(character_points=9)
    game.do("undo")
    assert (game["Dex Marrow"].condition.wound, game["Dex Marrow"].character_points) == (0, 9)


def test_undo_meant_for_an_earlier_step_is_refused(game):
    game.do("override", "Dex Marrow", wound=1)
    seen = game.last
    game.do("roll", "Vessa Orin", skill="search")
    with pytest.raises(Refusal, match="Something has happened since"):
        game.do("undo", entry=seen.pk)


def test_an_entry_of_another_format_reads_but_does_not_undo(game):
    game.do("roll", "Dex Marrow", skill="search")
    Entry.objects.update(format=0)
    with pytest.raises(Refusal, match="another version"):
        game.do("undo")
    assert "Dex Marrow rolls" in game.regions()["log"]


def test_undo_is_the_gms(game):
    game.do("override", "Dex Marrow", wound=1)
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("undo", by=game.seat("Dex Marrow"))


def test_undoing_the_exit_of_an_archived_hero_gives_her_back_to_her_player(game, django_capture_on_commit_callbacks):
    seat = game.seat("Vessa Orin")
    game.start()
    before = game.table
    with django_capture_on_commit_callbacks(execute=True), editing(game.campaign.pk):
        Character.objects.filter(name="Vessa Orin").update(archived=True)
    assert game.due == "Sergeant Flint"
    game.do("undo")
    assert game.table == before
    game.do("end-turn", "Vessa Orin", by=seat)
    assert game.table.combatant(game.id("Vessa Orin"))
