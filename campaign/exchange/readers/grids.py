"""How a spreadsheet's cells are laid out: its header, its sheets, and figures in columns beside what they are for."""

import re
from collections import defaultdict
from collections.abc import Sequence

from campaign.exchange.model.limits import MOST_COLUMNS
from campaign.exchange.notation.figures import ANY_CODE
from campaign.exchange.notation.labels import label_key
from campaign.exchange.readers.cells import column_key
from rules.state.skills import ATTRIBUTES

ROWS_ABOVE_HEADER = 30
TELLING = frozenset({*ATTRIBUTES, "skills", "hull"})

# The preview carries a workbook as CSV text, so these markers stand for sheet names and unsaved formulas.
SHEET = re.compile(r"\[Sheet: (.{1,100})\]")
NO_VALUE = "[formula with no value]"

_CORNERS = ("", "attribute", "attributes", "stat", "stats")
_ITEM = re.compile(r"(?i)(?:(?:primary|secondary|main|melee|ranged) )?(weapon|armou?r)s?(?: name)?(?: ?#?\d)?")
_OF_ITEM = re.compile(r"(?i)^(?:weapon|armou?r)(?: ?#?\d)? | ?#?\d$")
_WEAPON_FIGURES = {"damage": "", "range": "range ", "ammunition": "ammo ", "fire_control": "fire control "}
_PROTECTION = {"physical": "physical", "phys": "physical", "energy": "energy"}
_LIST_END = re.compile(r"[;\n]|,(?!\d{3})")


def is_header(row: Sequence[str]) -> bool:
    keys = {column_key(cell) for cell in row[:MOST_COLUMNS] if len(cell) < 60 and not ANY_CODE.search(cell)}
    return "name" in keys and bool(keys & TELLING)


def names_across(rows: Sequence[list[str]], *, strict: bool = False) -> int | None:
    """The row of names, if there is a character to a column. `strict` leaves a stat block's own tables alone."""
    fewest_values = 2 if strict else 1
    corner = named = None
    for at, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        values = [cell.strip() for cell in row[1:] if cell.strip("-— ")]
        if len(values) < fewest_values or len(row[0]) > 60 or ANY_CODE.search(row[0]):
            continue
        key = column_key(row[0])
        if key in TELLING and ANY_CODE.fullmatch(values[0]) and not any(map(column_key, values[:MOST_COLUMNS])):
            return corner if named is None else named
        if key == "name":
            named = at
        elif row[0].strip().lower() in _CORNERS and not strict and not any(map(ANY_CODE.search, values)):
            corner = at
    return None


def joined_items(titles: list[str], row: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The row without its Weapon, Damage, Armour… columns, and those as entries such as `Pistol (4D)`."""
    titles = titles[:MOST_COLUMNS]
    row = row + [""] * (len(titles) - len(row))
    items: dict[int, list[int]] = {}
    latest: dict[str, int] = {}
    waiting: dict[str, list[int]] = defaultdict(list)
    for at, title in enumerate(titles):
        if item := _ITEM.fullmatch(title.strip()):
            latest["weapons" if item[1].lower() == "weapon" else "armour"] = at
            items[at] = []
        elif row[at].strip("-— ") and (key := _figure(title, "")[0]):
            # A figure belongs to the nearest Weapon or Armour column on its left, or else on its right.
            waiting[key].append(at)
        for key in latest.keys() & waiting.keys():
            items[latest[key]] += waiting.pop(key)
    entries: dict[str, list[str]] = {"weapons": [], "armour": []}
    for at, figures in items.items():
        key = "weapons" if "weapon" in titles[at].lower() else "armour"
        names = _LIST_END.split(row[at]) if row[at].strip("-— ") else [key.capitalize().removesuffix("s")]
        values = [_LIST_END.split(row[column]) if len(names) > 1 else [row[column]] for column in figures]
        # A bare number for damage could be dice or pips, so it stays in its column and is warned of.
        bare = any(_figure(titles[column], row[column])[1].isdecimal() for column in figures)
        if figures and not bare and not ANY_CODE.search(row[at]) and all(len(value) == len(names) for value in values):
            for name, *own in zip(names, *values, strict=True):
                written = [_figure(titles[column], value)[1] for column, value in zip(figures, own, strict=True)]
                entries[key].append(f"{name.strip()} ({'; '.join(written)})")
            for column in figures:
                row[column] = ""
        elif row[at].strip("-— ") and row[at].strip().lower() != "n/a":
            entries[key].append(row[at])
        row[at] = ""
    return row, entries


def _figure(title: str, value: str) -> tuple[str, str]:
    """The list that a column of figures belongs to, and its value as a bracket would have it."""
    head, value = _OF_ITEM.sub("", title.strip().lower()), value.strip()
    if (key := label_key(head)) in _WEAPON_FIGURES:
        return "weapons", _WEAPON_FIGURES[key] + value
    if head in _PROTECTION:
        return "armour", f"+{value.lstrip('+')} {_PROTECTION[head]}"
    return ("armour", f"-{value.lstrip('-')} Dexterity") if re.fullmatch(r"(?:dex\w* )?penalty", head) else ("", "")
