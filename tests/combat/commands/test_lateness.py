"""A tap that arrives after its moment is refused. One whose meaning still holds is not."""

import uuid

import pytest

from campaign.models import Campaign
from combat.commands import FOR_ANYONE, FOR_THE_GM
from combat.commands.lateness import OUTDATED_BY, TooLate
from rules.base.refusal import Refusal
from rules.engine.action import ACTIONS

VESSA, DEX = "Vessa Orin", "Dex Marrow"
FROM_A_PHONE = {kind for kind, action in ACTIONS.items() if action.for_players} | FOR_ANYONE.keys()
# Each has a test of its own below.
OUTLAST_A_ROUND = {"answer", "spend-point", "orders", "know-a-guy", "ping"}


def is_late(game, kind, who=None, **fields):
    try:
        game.do(kind, who, **fields)
    except Refusal as refusal:
        return isinstance(refusal, TooLate)
    game.do("undo")
    return False


@pytest.fixture
def phone(game):
    game.start().do("give-turn", VESSA)
    return game.seat(VESSA)


@pytest.mark.parametrize("ending", ["end-turn", "next-round"])
def test_every_kind_of_phone_command_is_held_back_across_a_turn_and_a_round(game, phone, ending):
    drawn, kinds = game.moment, FROM_A_PHONE - OUTLAST_A_ROUND
    game.do(ending, VESSA)
    before = game.moment
    assert {kind for kind in kinds if is_late(game, kind, VESSA, by=phone, moment=drawn)} == kinds
    assert game.moment == before
    assert not [kind for kind in kinds if is_late(game, kind, VESSA, by=phone, moment=game.moment)]


def test_a_ping_lasts_as_long_as_its_fight(game, phone):
    game.do("map")
    drawn = game.moment
    game.do("next-round")
    game.do("ping", x=1, y=1, by=phone, moment=drawn)
    game.do("end-fight")
    assert is_late(game, "ping", x=1, y=1, by=phone, moment=drawn)


def test_only_real_commands_are_excepted():
    assert OUTDATED_BY.keys() <= ACTIONS.keys() | FOR_ANYONE.keys() | FOR_THE_GM.keys()


@pytest.mark.parametrize(("kind", "fields"), [("react", {"defence": "dodge"}), ("force-point", {})])
def test_what_the_gm_did_for_a_lost_phone_is_not_done_again_next_round(game, phone, kind, fields):
    game.do("override", VESSA, force_points=2)
    drawn = game.moment
    game.do(kind, VESSA, **fields)
    game.do("next-round")
    with pytest.raises(TooLate, match="the round has changed"):
        game.do(kind, VESSA, by=phone, moment=drawn, **fields)
    game.do(kind, VESSA, by=phone, **fields)  # as release 0.1.0 sends it
    assert game.campaign.entries.filter(kind=kind).count() == 2


def test_what_others_do_meanwhile_refuses_nothing(game, phone):
    game.do("give-turn", DEX)
    drawn = game.moment
    game.attack(DEX, "Battle droid 1")
    game.do("roll", "Sergeant Flint", skill="search")
    game.do("undo")
    blockade = game.campaign.encounters.get(name="Running the blockade")
    game.do("add", encounter=blockade.pk, actors=game.template("Battle droid"), side="Separatists")
    game.do("react", VESSA, by=phone, defence="dodge", moment=drawn)
    game.do("give-turn", VESSA)
    game.do("other", VESSA, by=phone, moment=drawn)
    assert game.said == "Vessa Orin spends an action."


def test_a_turn_that_an_undo_brings_back_is_another_moment(game, phone):
    drawn = game.moment
    game.do("other", VESSA)
    game.do("undo")
    assert is_late(game, "other", VESSA, by=phone, moment=drawn)


def test_a_dialog_left_open_over_a_round_still_sends_what_holds_at_any_time(game, phone):
    drawn = game.moment
    game.do("next-round")
    game.do("orders", VESSA, by=phone, standing_order="never", moment=drawn)
    game.do("know-a-guy", VESSA, by=phone, name="Orrin", moment=drawn)
    game.do("override", VESSA, wound=2, moment=drawn)
    game.do("add", actors=game.template("Battle droid"), side="Separatists", moment=drawn)
    assert (game[VESSA].orders, game[VESSA].condition.wound) == ("never", 2)
    game.do("new-adventure", name="Next")
    assert is_late(game, "know-a-guy", VESSA, by=phone, name="Orrin", moment=drawn)


def test_a_late_answer_or_point_goes_only_to_the_question_or_roll_that_it_names(game, phone):
    game.do("roll", VESSA, by=phone, skill="search", real=True)
    pending = game.campaign.pending.get()
    answer = {"pending": pending.pk, "question": pending.asked[0].key, "answer": "roll", "moment": game.moment}
    game.answer("roll")
    point = {"entry": game.last.pk, "roll": answer["question"], "points": 0, "moment": game.moment}
    game.do("next-round")
    game.do("spend-point", by=phone, **point)
    game.do("roll", VESSA, by=phone, skill="search", real=True)
    with pytest.raises(Refusal, match="answered already"):
        game.do("answer", by=phone, **answer)
    with pytest.raises(Refusal, match="spent already"):
        game.do("spend-point", by=phone, **point)


def test_undo_does_not_cancel_a_question_that_the_gm_has_not_seen(game, phone):
    drawn, last = game.moment, game.last
    game.do("roll", VESSA, by=phone, skill="search", real=True)
    assert is_late(game, "undo", entry=last.pk, moment=drawn)
    assert game.campaign.pending.count() == 1


def test_a_dialog_for_one_fight_adds_nobody_to_another(game):
    drawn = game.moment
    game.do("open-encounter", encounter=game.campaign.encounters.get(name="Running the blockade").pk)
    droid = {"actors": game.template("Battle droid"), "side": "Separatists", "moment": drawn}
    assert is_late(game, "add", **droid)
    assert not is_late(game, "add", encounter=game.campaign.encounters.get(name__startswith="Ambush").pk, **droid)


def test_nothing_outlasts_a_restore(game):
    drawn = game.moment
    Campaign.objects.update(epoch=uuid.uuid4())
    with pytest.raises(TooLate, match="restored"):
        game.do("override", VESSA, wound=2, moment=drawn)


@pytest.mark.parametrize("moment", ["soon", "a" * 32 + ".", "a" * 32 + "." + "9" * 5000])
def test_a_moment_that_is_none_is_refused(game, moment):
    with pytest.raises(Refusal, match="not a moment"):
        game.do("start", moment=moment)


def test_a_retry_of_what_was_done_is_not_called_late(game, phone):
    drawn = game.moment
    for _ in range(2):
        game.do("other", VESSA, by=phone, key="the-same-key", moment=drawn)
    assert game.campaign.entries.filter(kind="other").count() == 1
