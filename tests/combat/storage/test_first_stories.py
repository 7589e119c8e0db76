"""The kinds and codes read off 0.1.0's words are those that the rules give today."""

import pytest

from combat.storage.first_stories import with_facts
from rules.base.values import decode
from rules.state.results import Code, Result
from rules.state.story import Beat, Story
from tests.combat.random_play import RandomPlay
from tests.game import script_dice


def as_first_stored(story):
    return tuple(
        beat.but(
            result=beat.result.but(code=Code.NONE),
            rolls=tuple(roll.but(kind=None, defence=None) for roll in beat.rolls),
        )
        for beat in story
    )


def test_every_kind_of_command_reads_as_it_would_be_told_now(game, gm_client, phone_client, monkeypatch):
    script_dice(monkeypatch, seed="stories")
    RandomPlay(game, gm_client, phone_client, preset="house", seed="stories").carry_out_every_kind()
    entries = [(entry.kind, decode(entry.story, Story)) for entry in game.campaign.entries.all()]
    assert len({roll.kind for _, story in entries for beat in story for roll in beat.rolls}) > 6
    for kind, story in entries:
        assert with_facts(as_first_stored(story), kind) == story


@pytest.mark.parametrize(
    ("text", "tone", "code"),
    [
        ("Wounded twice", "hurt", Code.WOUNDED_TWICE),
        ("Wounded: down", "down", Code.DOWN),
        ("Stunned: unconscious", "down", Code.UNCONSCIOUS),
        ("2 stuns", "stun", Code.STUNNED),
        ("2D ionization", "stun", Code.IONIZED),
        ("2D ionization: controls frozen", "hurt", Code.FROZEN),
        ("Heavily damaged", "down", Code.HEAVILY_DAMAGED),
        ("Dies", "down", Code.KILLED),
        ("Lands 4 m long", "warn", Code.PARTIAL),
    ],
)
def test_a_result_gets_its_code(text, tone, code):
    assert with_facts((Beat("", Result(text, tone)),), "attack")[0].result == Result.of(code, text)
