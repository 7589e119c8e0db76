"""The game's lists and ways of writing things, for every template."""

from rules.attack.order import CALLED_SHOTS, COVER
from rules.base.codes import DieCode
from rules.base.durations import span, time_of_day
from rules.base.levels import level_name
from rules.base.words import counted, listed
from rules.core.ranges import BANDS
from rules.dice import distributions
from rules.gm.effects import KINDS_OF_ROLL
from rules.state.health import Wear, Wound
from rules.state.sheet import ARCS
from rules.state.skills import ATTRIBUTES
from rules.state.story import headline


def percent(chance: float) -> str:
    return distributions.percent(chance, places=0)


def sentence(text: str) -> str:
    """Unlike `capitalize`, it leaves a die code's D alone."""
    return text[:1].upper() + text[1:]


FILTERS = {
    each.__name__: each for each in (counted, headline, level_name, listed, percent, sentence, span, time_of_day)
}
WORDS = {
    "ARCS": ARCS,
    "ATTRIBUTES": ATTRIBUTES,
    "BANDS": BANDS,
    "CALLED_SHOTS": CALLED_SHOTS,
    "KINDS_OF_ROLL": KINDS_OF_ROLL,
    "COVER": COVER,
    "DieCode": DieCode,
    "ORDERS": {"ask": "Ask", "helps": "React when it helps", "always": "Always react", "never": "Always stand"},
    "STATIONS": {station: station.capitalize() for station in ("pilot", "gunner", "shields", "passenger")},
    "WEARS": {int(wear): wear.label.capitalize() for wear in Wear},
    "WOUNDS": {int(wound): wound.label.capitalize() for wound in Wound},
}
