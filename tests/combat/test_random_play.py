import pytest

from combat.storage import unit_of_work
from rules.base.switches import PRESETS
from tests.combat.random_commands import KINDS, MARKUP
from tests.combat.random_play import RandomPlay
from tests.combat.random_rules import made_up, saving, some_of_the_library
from tests.scripted import ScriptedDice
from tests.seeds import HUNTING, seeds

STEPS = 250 if HUNTING else 100


@pytest.fixture
def begin(game, gm_client, phone_client, monkeypatch):
    def make(preset, seed):
        dice = ScriptedDice(seed=f"{preset} {seed}")
        monkeypatch.setattr(unit_of_work, "new_dice", lambda: dice)
        return RandomPlay(game, gm_client, phone_client, preset=preset, seed=f"{seed} {preset}")

    return make


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("preset", PRESETS)
def test_random_play_breaks_nothing_and_can_all_be_undone(begin, preset, seed):
    play, setting = begin(preset, seed), seed + list(PRESETS).index(preset)
    if setting & 1:
        play.send("open-encounter", {"encounter": play.campaign.encounters.get(name__contains="blockade").pk}, play.gm)
    if setting & 2:
        play.send("map", {}, play.gm)
    for _ in range(STEPS):
        play.step()
    assert play.done.total() > STEPS / 5
    play.undo_everything()


@pytest.mark.parametrize("seed", seeds())
def test_random_play_under_random_rules(begin, seed):
    play = begin(list(PRESETS)[seed % len(PRESETS)], f"rules {seed}")
    for step in range(STEPS):
        if step % 50 == 0:
            rules = some_of_the_library(play.random, 6, MARKUP) | made_up(play.random, 10, MARKUP)
            gone = dict.fromkeys(rule.key for rule in play.table.house_rules)
            play.send("house-rules", saving(play.table, gone | rules), play.gm)
        play.step()
    assert play.done["house-rules"]
    assert play.done.total() > STEPS / 5
    play.undo_everything()


@pytest.mark.parametrize("seed", seeds())
def test_random_play_carries_out_every_kind_of_command(begin, seed):
    play = begin("house", -seed)
    play.carry_out_every_kind()
    assert sorted(play.done) == KINDS
    play.undo_everything()
