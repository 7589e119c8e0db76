"""A table's rules, set out for its players."""

from rules import chart
from rules.rulings import rulings_for
from rules.switch_guide import GUIDE, PRESET_GUIDE
from rules.switches import PRESETS, Level, Switches, level_name
from rules.values import Value


class Setting(Value, frozen=True):
    title: str
    choice: str
    means: str
    house_rule: bool  # the book has it otherwise


class Handout(Value, frozen=True):
    preset: str  # "" for a mix of the table's own
    topics: dict[str, list[Setting]]
    difficulties: dict[str, int]
    chart: dict[str, tuple[str, ...]]  # by column, the rows' names first
    rulings: list[tuple[str, list[str]]]


def handout(switches: Switches) -> Handout:
    topics: dict[str, list[Setting]] = {}
    for name, guide in GUIDE.items():
        value = getattr(switches, name)
        setting = Setting(guide.title, *guide.settings[value], value != getattr(PRESETS["book"], name))
        topics.setdefault(guide.topic, []).append(setting)
    return Handout(
        preset=next((PRESET_GUIDE[name][1] for name, preset in PRESETS.items() if preset == switches), ""),
        topics=topics,
        difficulties={level_name(level): switches.difficulty(level) for level in Level},
        chart={
            "Damage against resistance": chart.row_names(switches),
            "Character": chart.CHARACTER,
            "Stun weapon": chart.stun_column(switches),
            "Armour": chart.ARMOUR,
            "Vehicle": chart.VEHICLE,
            "Ion weapon": chart.ION,
        },
        rulings=rulings_for(switches),
    )
