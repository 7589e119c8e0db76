"""Release 0.1.0 gave rolls no kind and results no code. This is the one place that reads them off the words."""

import re

from rules.dice.pools import RollKind
from rules.state.fight import Defence
from rules.state.results import Code, Result
from rules.state.skills import FORCE_SKILLS
from rules.state.story import Beat, Roll, Story

_KINDS: dict[str, RollKind] = {
    "attack": "attack",
    "damage": "damage",
    "resistance": "resistance",
    "initiative": "initiative",
    "healing": "healing",
    "death roll": "death",
    "resisting": "opposing",
    "damage table": "table",
    "medicine": "check",
    **dict.fromkeys(Defence, "defence"),
    **dict.fromkeys(FORCE_SKILLS, "power"),
}
# Their rolls are labelled with whatever skill was typed.
_ANY_SKILL = ("roll", "group-roll")
_TELLS_STRENGTH = re.compile(r"as many as Strength dice$|^wakes with \d+ stun")
_CODES = {
    **{code.capitalize(): code for code in Code},
    "Stunned: unconscious": Code.UNCONSCIOUS,
    "Dies": Code.KILLED,
}
_BY_TONE = {
    "ok": Code.SUCCESS,
    "hurt": Code.FAILURE,
    "warn": Code.PARTIAL,
    "dim": Code.NO_CHANGE,
    "stun": Code.STUNNED,
    "down": Code.DOWN,
}


def with_facts(story: Story, action: str) -> Story:
    """A story that has them already comes back as it was."""
    return tuple(
        beat.but(
            result=_with_code(beat.result),
            rolls=tuple(_with_kind(roll, action) for roll in beat.rolls),
            veils=beat.veils or _veils(beat),
        )
        for beat in story
    )


def _veils(beat: Beat) -> tuple[tuple[str, str], ...]:
    """Its beats do not say who they are about, so a note is taken for an NPC's unless a hero resisted the blow."""
    if beat.readers or any(roll.why == "resistance" and not roll.npc for roll in beat.rolls):
        return ()
    return tuple((note, "") for note in beat.notes if _TELLS_STRENGTH.search(note))


def _with_kind(roll: Roll, action: str) -> Roll:
    if roll.kind:
        return roll
    kind = "check" if action in _ANY_SKILL else _KINDS.get(roll.why, "check" if roll.who else "chance")
    return roll.but(kind=kind, defence=Defence(roll.why) if kind == "defence" else None)


def _with_code(result: Result) -> Result:
    if result.code or not result.text:
        return result
    if "D ionization" in result.text:
        return result.but(code=Code.FROZEN if result.text.endswith("frozen") else Code.IONIZED)
    return result.but(code=_CODES.get(result.text, _BY_TONE.get(result.tone, Code.NONE)))
