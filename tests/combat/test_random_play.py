"""WILDDIE_SEEDS=100-140 plays more games, to hunt for faults."""

import os

import pytest

from combat import desk
from rules.switches import PRESETS
from tests.combat.random_commands import KINDS
from tests.combat.random_play import RandomPlay
from tests.scripted import ScriptedDice

FIRST, _, LAST = os.environ.get("WILDDIE_SEEDS", "1").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)


@pytest.fixture
def begin(game, gm_client, phone_client, monkeypatch):
    def make(preset, seed):
        dice = ScriptedDice(seed=f"{preset} {seed}")
        monkeypatch.setattr(desk, "new_dice", lambda: dice)
        return RandomPlay(game, gm_client, phone_client, preset=preset, seed=f"{seed} {preset}")

    return make


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", PRESETS)
def test_random_play_breaks_nothing_and_can_all_be_undone(begin, preset, seed):
    play = begin(preset, seed)
    for _ in range(100):
        play.step()
    assert play.done.total() > 20
    play.undo_everything()


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_carries_out_every_kind_of_command(begin, seed):
    play = begin("house", -seed)
    for _ in range(800):
        if missing := set(KINDS) - set(play.done):
            play.step(favour=missing)
    assert set(play.done) == set(KINDS)
    play.undo_everything()
