"""JSON: Foundry actors, or a GM's own data, which is read as the stat block that it spells out."""

import json
import re
from collections.abc import Iterator
from typing import Any

from campaign.exchange.model.limits import DEEPEST_NESTING, ImportRefused, check_count
from campaign.exchange.model.reading import Reading
from campaign.exchange.notation.labels import ATTRIBUTE_NAMES, label_key
from campaign.exchange.readers.blocks.reader import read_blocks
from campaign.exchange.readers.foundry import is_actor, read_actor
from rules.base.codes import DieCode

_STARTS = re.compile(r'[\s\[]*\{\s*["}]|\s*\[\s*\[\s*\[')
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")  # JSON can spell these, but no page or database holds them
_SPACE = re.compile(r"[\s,]*")
_TOO_DEEP = f"The JSON is nested more than {DEEPEST_NESTING} deep."


def is_json(text: str) -> bool:
    return bool(_STARTS.match(text[:2000]))


def read_json(text: str) -> Iterator[Reading]:
    entries = _entries(text)
    check_count(len(entries))
    for number, entry in enumerate(entries, 1):
        place = f"entry {number}"
        if not isinstance(entry, dict):
            raise ImportRefused(f"{place.capitalize()} of the JSON is not a character.")
        readings = [read_actor(entry, place)] if is_actor(entry) else _read_own(entry, place)
        for reading in readings:
            reading.place = place
            yield reading


def _entries(text: str) -> list[Any]:
    """One document, a list of them, or one to a line as in a compendium."""
    entries: list[Any] = []
    decoder, at = json.JSONDecoder(strict=False), 0
    while (gap := _SPACE.match(text, at)) and gap.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise ImportRefused(f"Line {error.lineno}: the JSON is broken ({error.msg.lower()}).") from None
        except RecursionError:
            raise ImportRefused(_TOO_DEEP) from None
        except ValueError:
            raise ImportRefused("The JSON holds a number that is too long.") from None
        _check_depth(document)
        entries += document if isinstance(document, list) else [document]
    if len(entries) == 1 and isinstance(entries[0], dict) and not is_actor(entries[0]):
        return _unwrapped(entries[0])
    return entries


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(DEEPEST_NESTING + 1):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise ImportRefused(_TOO_DEEP)


def _unwrapped(document: dict[str, Any]) -> list[Any]:
    """`{"npcs": [...]}` and `{"Thug": {...}}` hold their characters one level down."""
    if any(label_key(key) or key.lower() in ATTRIBUTE_NAMES for key in document):
        return [document]
    entries: list[Any] = []
    for key, value in document.items():
        entries += value if isinstance(value, list) else [{"name": key} | value] if isinstance(value, dict) else []
    return entries


def _read_own(entry: dict[str, Any], place: str) -> list[Reading]:
    counted: list[str] = []
    ordered = dict(sorted(entry.items(), key=lambda item: label_key(item[0]) != "name"))
    try:
        readings = list(read_blocks(_UNSTORABLE.sub("", "\n".join(_lines(ordered, "", counted)))))
    except ImportRefused as error:
        raise ImportRefused(f"{place.capitalize()}: {str(error).partition(': ')[2] or error}") from None
    if not readings:
        raise ImportRefused(f"{place.capitalize()} of the JSON is neither a Foundry actor nor a character with dice.")
    if counted:
        readings[0].warn(f"Bare numbers are read as pips, three to a die: {counted[0]}.")
    return readings


def _lines(data: Any, section: str, counted: list[str]) -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from _lines(item, section, counted)
    elif not isinstance(data, dict):
        yield f"• {data}"
    elif section and (name := data.get("name")):
        figures = [f"{_words(key)} {value}" for key, value in data.items() if key != "name" and value not in ("", None)]
        if section == "skills":
            yield f"• {name} {' '.join(figure.rpartition(' ')[2] for figure in figures[:1])}"
        else:
            signed = [re.sub(r"^(physical|energy) (?=\d)", r"\1 +", figure) for figure in figures]
            yield f"• {name} ({'; '.join(signed)})" if signed else f"• {name}"
    else:
        for key, value in data.items():
            label = _words(key)
            if isinstance(value, dict) and type(value.get("dice")) is int and set(value) <= {"dice", "pips"}:
                value = f"{value['dice']}D+{value.get('pips') or 0}"
            if isinstance(value, dict | list):
                yield f"{label}:"
                yield from _lines(value, "skills" if label.lower() in ATTRIBUTE_NAMES else label_key(label), counted)
            elif type(value) is int and 0 <= value < 300 and (label.lower() in ATTRIBUTE_NAMES or section == "skills"):
                counted.append(f"{label} {value} is {DieCode(pips=value)}")
                yield f"{label}: {DieCode(pips=value)}"
            elif value not in ("", None):
                yield f"{label}: {value}"


def _words(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)
