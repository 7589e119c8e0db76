"""Whole blocks beside their right readings, alone and pasted together."""

import json
import random
import textwrap
from pathlib import Path

import pytest

from campaign.exchange.readers.formats import file_text, read_text

FOLDER = Path(__file__).parents[3] / "samples"
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".json")
BLOCKS = [path for path in SAMPLES if path.suffix == ".txt"]
FIGURES = ("kind", "name", "attributes", "attribute_ranges", "skills", "move", "force_points", "character_points")
FIGURES += ("scale", "hull", "shields", "maneuverability")
ITEM_FIGURES = ("name", "damage", "fire_control", "physical", "energy", "dexterity_penalty")
# The readings on file leave out what could be read two ways. These are the ways taken, each with a warning.
ALSO_READ = {
    "pdf-weapon-damage-span": {"weapons": [{"name": "SHOCK-GLAIVE", "damage": "STR+1D+1"}]},
    "sheet-counters-before-labels": {"skills": {"melee combat: chain": "4D", "ulm cipher: page 3": "2D"}},
    "skills-as-bonuses": {
        "skills": {
            "blaster: heavy pistol": "6D+1",
            "investigation: forged cargo manifests": "5D+2",
            "demolitions: door charges": "5D",
        }
    },
}


def figures(reading):
    data = reading.as_json()
    kept = {key: data[key] for key in FIGURES if key in data}
    for key in {"weapons", "armour"} & data.keys():
        kept[key] = [{name: item[name] for name in ITEM_FIGURES if type(item.get(name)) is str} for item in data[key]]
    return kept


def right_readings(path):
    (expected,) = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    for key, more in ALSO_READ.get(path.stem, {}).items():
        expected[key] = expected[key] | more if key == "skills" else more
    return [expected]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_read_right(path):
    readings = read_text(file_text(path.read_bytes()))
    assert [figures(reading) for reading in readings] == right_readings(path)
    assert readings[0].warnings or path.stem not in ALSO_READ


@pytest.mark.parametrize("first", BLOCKS, ids=lambda path: path.stem)
def test_any_sample_may_follow_any_other(first):
    for second in BLOCKS:
        text = f"{first.read_text(encoding='utf-8')}\n{second.read_text(encoding='utf-8')}"
        assert [figures(reading) for reading in read_text(text)] == right_readings(first) + right_readings(second)


@pytest.mark.parametrize("gap", ["\n", "\n\n\n", "\n-----\n", "\r\n"])
def test_many_in_one_paste(gap):
    paths = random.Random(6).choices(BLOCKS, k=60)
    readings = read_text(gap.join(path.read_text(encoding="utf-8") for path in paths))
    assert [figures(reading) for reading in readings] == [right_readings(path)[0] for path in paths]


@pytest.mark.parametrize("width", [38, 52, 70])
def test_the_width_of_the_page_changes_nothing(width):
    for path in BLOCKS:
        name, *lines = path.read_text(encoding="utf-8").split("\n")
        wrapped = [
            line if "|" in line or "<" in line else textwrap.fill(line, width, break_on_hyphens=False) for line in lines
        ]
        assert [figures(reading) for reading in read_text("\n".join([name, *wrapped]))] == right_readings(path)
