"""An action parked on a question."""

import pytest

from combat.storage.log import read_story
from rules.base.refusal import Refusal


@pytest.fixture
def dex(game):
    """Dex's seat, with a droid's shot waiting on him."""
    seat = game.seat("Dex Marrow")
    game.start(choice="last").skip_to("Battle droid 1")
    game.attack("Battle droid 1", "Dex Marrow")
    return seat


def test_nothing_is_spent_while_the_question_is_open(game, dex):
    assert game.table.turn(game.id("Battle droid 1")).taken == 0
    assert "Incoming fire" in game.regions(dex)["act"]


def test_the_player_dodges_before_the_attack_is_rolled(game, dex):
    game.dice.queue("dodge", 9).queue("attack", 8)
    game.answer("dodge", by=dex)
    assert game.said == "Battle droid 1 misses Dex Marrow: 8 against 9 (dodge)."


def test_the_first_answer_wins(game, dex):
    pending = game.campaign.pending.get()
    game.answer("stand")
    with pytest.raises(Refusal, match="answered already"):
        game.do("answer", by=dex, pending=pending.pk, question=pending.asked[0].key, answer="dodge")


def test_nobody_else_answers(game, dex):
    with pytest.raises(Refusal, match="not yours"):
        game.answer("stand", by=game.seat("Vessa Orin"))


def test_the_fight_waits_but_an_unrelated_roll_does_not(game, dex):
    with pytest.raises(Refusal, match="A question is open"):
        game.do("end-turn", "Battle droid 1")
    game.do("roll", "Vessa Orin", by=game.seat("Vessa Orin"), skill="search")
    assert game.said.startswith("Vessa Orin rolls")
    assert game.campaign.pending.count() == 1


def test_a_dodge_declared_meanwhile_answers_it(game, dex):
    game.dice.queue("dodge", 20)
    game.do("react", "Dex Marrow", by=dex)
    assert game.said.endswith("against 20 (dodge).")
    assert not game.campaign.pending.exists()


def test_a_dodge_is_too_late_once_the_parked_attack_is_rolled(game, dex):
    game.do("orders", "Dex Marrow", by=dex, own_dice="true")
    game.dice.queue("attack", 30)
    game.answer("stand", by=dex)
    with pytest.raises(Refusal, match="before the attack is rolled"):
        game.do("react", "Dex Marrow", by=dex)


def test_it_is_called_off_if_the_attacker_is_removed(game, dex):
    game.do("remove", "Battle droid 1")
    assert not game.campaign.pending.exists()
    assert "called off" in game.regions()["log"]


@pytest.mark.parametrize("how", ["cancel", "undo"])
def test_the_gm_cancels_it(game, dex, how):
    last = game.last
    game.do(how, pending=game.campaign.pending.get().pk)
    assert (game.campaign.pending.count(), game.last, game.due) == (0, last, "Battle droid 1")


def test_each_defender_is_asked_once_about_a_volley_and_one_command_answers_all(game):
    game.start(choice="last").skip_to("Battle droid 1")
    game.attack("Battle droid 1", "Dex Marrow", "Sergeant Flint", mode="squad")
    pending = game.campaign.pending.get()
    assert len(pending.asked) == 2
    game.do("answer-all", pending=pending.pk, answer="react")
    volley = game.campaign.entries.get(kind="attack")
    whys = [roll.why for beat in read_story(volley) for roll in beat.rolls]
    assert (whys.count("dodge"), whys.count("attack")) == (2, 6)


@pytest.mark.parametrize(("open_dice", "shown", "kept"), [(False, "safer choice", "% hit"), (True, "% hit", "safer")])
def test_a_player_gets_figures_only_with_open_dice(game, dex, open_dice, shown, kept):
    game.campaign.open_dice = open_dice
    game.campaign.save(update_fields=["open_dice"])
    game.do("undo")
    game.attack("Battle droid 1", "Dex Marrow", band="point-blank")
    panel = game.regions(dex)["act"]
    assert (shown in panel, kept in panel) == (True, False)


@pytest.mark.parametrize(("dodge", "choices"), [(6, ["deflect", "stand"]), (40, [])])
def test_a_jedi_who_dodged_badly_may_still_deflect(game, dodge, choices):
    game.start(choice="last").skip_to("Battle droid 1")
    game.dice.queue("dodge", dodge)
    game.do("react", "Vessa Orin")
    game.attack("Battle droid 1", "Vessa Orin")
    options = [option for pending in game.campaign.pending.all() for option in pending.asked[0].options]
    assert [option.value for option in options if not option.rare] == choices


class TestRealDice:
    @pytest.fixture
    def flint(self, game):
        seat = game.seat("Sergeant Flint")
        game.do("orders", "Sergeant Flint", by=seat, own_dice=True)
        game.start().skip_to("Sergeant Flint")
        game.attack("Sergeant Flint", "Heavy droid", by=seat)
        return seat

    def test_attack_and_damage_go_in_one_form_and_the_npc_rolls_itself(self, game, flint):
        game.answer(by=flint, **{"plain.0": "3 3 3 3", "wild.0": "4", "total.1": "21"})
        rolls = {roll.why: roll for beat in read_story(game.last) for roll in beat.rolls}
        assert [(rolls[why].total, rolls[why].real) for why in ("attack", "damage")] == [(17, True), (21, True)]
        assert not rolls["resistance"].real

    def test_impossible_faces_are_refused_and_the_question_stays(self, game, flint):
        with pytest.raises(Refusal, match="needs 4 plain faces and the wild die"):
            game.answer(by=flint, **{"plain.0": "3 3", "wild.0": "4"})
        assert game.campaign.pending.exists()

    def test_the_gm_can_forbid_them(self, game):
        game.campaign.real_dice = False
        game.campaign.save(update_fields=["real_dice"])
        with pytest.raises(Refusal, match="turned real dice off"):
            game.do("roll", "Dex Marrow", by=game.seat("Dex Marrow"), skill="search", real=True)
