"""Skill names in the spelling that the rules know."""

import difflib
import re
from functools import lru_cache

from rules.state.skills import STANDARD_SKILLS

_WORDS = {
    **dict.fromkeys(("op", "ops", "oper", "operations"), "operation"),
    **dict.fromkeys(("prog", "program", "programing"), "programming"),
    **{"comp": "computer", "rep": "repair", "pilot": "piloting", "armour": "armor", "lightsabre": "lightsaber"},
    **{"cap": "capital", "veh": "vehicle", "sys": "systems", "repulsor": "repulsorlift"},
}
_ALIASES = {
    "alien races": "alien species",
    "beaurocracy": "bureaucracy",
    "brawl": "brawling",
    "brawl parry": "brawling parry",
    "climb/jump": "climbing/jumping",
    "comms": "communications",
    "computer programming": "computer programming/repair",
    "computer programming and repair": "computer programming/repair",
    "intimidate": "intimidation",
    "investigate": "investigation",
    "melee": "melee combat",
    "persuade": "persuasion",
    "swim": "swimming",
}
# Skills of the first edition and of sourcebooks: known to be skills, and kept as they are written.
_OTHERS = (
    "hide/sneak, heavy weapons, technology, starship piloting, starship repair, droid programming/repair, climbing,"
    " jumping, flight, acrobatics, martial arts, tracking, engineering, aquatic vehicle operation, artillery"
)


def _squeezed(name: str) -> str:
    return re.sub(r"s\b|[^a-z]", "", name)


_NAMES = {name: name for name in (*STANDARD_SKILLS, *_OTHERS.split(", "))} | _ALIASES
_KNOWN = {_squeezed(name): skill for name, skill in _NAMES.items()}
_KNOWN |= {re.sub("[^a-z]", "", name).removesuffix("s"): skill for name, skill in _NAMES.items()}


@lru_cache(maxsize=4096)
def known_skill(text: str) -> str:
    """The skill that this is a plain spelling of, or ""."""
    if len(text) > 50 or any(letter.isdigit() or letter == ":" for letter in text):
        return ""
    name = re.sub(r"[a-z]+", lambda word: _WORDS.get(word[0], word[0]), text.lower())
    return _KNOWN.get(_squeezed(name), "")


@lru_cache(maxsize=4096)
def nearest_skill(text: str) -> str:
    """The skill that this is a slip of the fingers for, or ""."""
    name = _squeezed(text.lower())
    near = [known for known in _KNOWN if known[:1] == name[:1] and abs(len(known) - len(name)) < 3]
    found = difflib.get_close_matches(name, near, n=1, cutoff=0.85) if len(name) > 4 else []
    skill = _KNOWN[found[0]] if found else ""
    # A shared last word makes different skills look alike: bowcaster repair is not blaster repair.
    (first, _, last), (meant, _, meant_last) = text.lower().rpartition(" "), skill.rpartition(" ")
    return "" if last == meant_last and difflib.SequenceMatcher(a=first, b=meant).ratio() < 0.8 else skill
