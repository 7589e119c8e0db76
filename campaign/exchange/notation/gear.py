"""How many of an item there are, and the words for what a weapon can do."""

import re

from campaign.exchange.model.reading import NUMBER_WORDS

_NUMBERS = NUMBER_WORDS | {
    "fifteen": 15,
    "sixteen": 16,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
}
_JOINER = re.compile(r"[•*—\s-]{0,6}(?:(?:and|or|with|plus|w/|&|\+) ?(?<![a-z]) ?|(?:and|or|with|plus) )?", re.I)
_COUNT = re.compile(rf"(?:((?:\d,)?\d{{1,3}}) ?[x×]? |((?a:{'|'.join(_NUMBERS)})) |an? )(?=[^\W\d]|“)", re.I)
COUNT_AFTER = re.compile(r" (?:\(?[x×] ?(\d{1,3})\)?|\((\d{1,3})\))$")

# The words that switch a flag on; "not" before them switches it off.
WEAPON_FLAG_WORDS = {
    "stun_setting": "stun setting",
    "stun": "stun only",
    "energy": "energy damage",
    "blunt": "blunt",
    "repeating": "repeating",
    "ion": "ion",
    "ordnance": "ordnance",
    "tractor": "tractor beam",
    "accuracy": "accuracy bonus",
    "pilot_fired": "pilot-fired",
    "complete": "as written",
}


# In the bracket of a weapon or of armour.
ITEM_ABILITIES = re.compile(r"[;,]? ?\babilities “([^“”]{1,400})”")


def counted_name(text: str) -> tuple[str, int | None]:
    """`3 darts` or `darts x3`, as the name and how many."""
    joiner = _JOINER.match(text)
    name, count = " ".join(text[joiner.end() if joiner else 0 :].split()), None
    name = re.sub(r"^(?:[ ,;:*—-]|\.(?!\d))+", "", name).rstrip(" .,;:*—-")
    if match := _COUNT.match(name):
        count = int(match[1].replace(",", "")) if match[1] else _NUMBERS[match[2].lower()] if match[2] else None
        name = name[match.end() :]
    elif match := COUNT_AFTER.search(name):
        name, count = name[: match.start()], int(match[1] or match[2])
    if name.startswith("“") and name.endswith("”"):
        name = name[1:-1]
    return name, count
