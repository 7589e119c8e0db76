"""Every cell of both charts, at each edge of its row."""

import pytest

from rules.state.health import Wear
from tests.rules.kit import PLATE
from tests.rules.tabletop import droid

# Against a resistance roll of 10: the least and the most damage of each row.
EDGES = {
    "ratio": [(0, 4), (5, 9), (10, 19), (20, 29), (30, 39), (40, 400)],
    "margin": [(0, 9), (10, 13), (14, 18), (19, 22), (23, 25), (26, 400)],
}
CHARACTER = ["No effect", "Stunned", "Wounded", "Incapacitated", "Mortally wounded", "Killed"]
STUN = {
    "ratio": ["No effect", "No effect", "Stunned", "Unconscious", "Unconscious", "Unconscious"],
    "margin": ["No effect", "Stunned", "Unconscious", "Unconscious", "Unconscious", "Unconscious"],
}
ARMOUR = ["undamaged", "undamaged", "lightly damaged", "heavily damaged", "severely damaged", "destroyed"]
VEHICLE = ["No effect", "Shields blown", "Lightly damaged", "Heavily damaged", "Severely damaged", "Destroyed"]
ION = ["No effect", "1D ionization", "2D ionization", "3D ionization", "4D ionization", "Controls dead"]


@pytest.fixture(params=[(chart, row) for chart in EDGES for row in range(6)], ids=lambda cell: f"{cell[0]} {cell[1]}")
def cell(request, table):
    """The row, and blows that land on it: at each of its edges, and a blunt one from the row beyond."""
    chart, row = request.param
    table.rules(chart=chart)
    table.add_craft("ship", shields="1D", maneuver="5D")

    def blows(who, **kind):
        table.start()
        fresh = table.state
        beyond = [(damage, True) for damage in EDGES[chart][row + 1]] if row < 5 else []
        for damage, blunt in [(damage, False) for damage in EDGES[chart][row]] + beyond:
            table.state = fresh
            yield table.harm(who, damage, 10, blunt=blunt, **kind).result

    return row, blows


def test_the_character_column(table, cell):
    row, blows = cell
    for result in blows(droid):
        assert result == CHARACTER[row]
        assert table.wound(droid) == (CHARACTER[row].lower() if row > 1 else "healthy")
        assert len(table.condition(droid).stuns) == (row == 1)


def test_the_stun_column(table, cell):
    row, blows = cell
    for result in blows(droid, stun=True):
        assert (result, table.wound(droid)) == (STUN[table.state.switches.chart][row], "healthy")
        assert len(table.condition(droid).stuns) == (result == "Stunned")
        assert table.state.helpless(droid) == ("unconscious" if result == "Unconscious" else "")


def test_the_armour_column(table, cell):
    row, blows = cell
    table.give(droid, armour=[PLATE])
    for _ in blows(droid):
        assert table.condition(droid).armour.get("plate", Wear.UNDAMAGED).label == ARMOUR[row]


def test_the_vehicle_column(table, cell):
    row, blows = cell
    for result in blows("ship"):
        hull = table.hull("ship")
        assert (result, hull.wear.label, hull.shields_blown) == (VEHICLE[row], ARMOUR[row], 3 * (row == 1))


def test_the_ion_column(table, cell):
    row, blows = cell
    for result in blows("ship", ion=True):
        hull = table.hull("ship")
        assert (result, hull.wear) == (ION[row], Wear.UNDAMAGED)
        assert (hull.ionization(table.state.clock), hull.controls_dead) == ((0, True) if row == 5 else (row, False))


def test_ion_fire_stuns_a_droid_once_for_each_die(table, cell):
    row, blows = cell
    table.give(droid, droid=True, strength="6D")
    for _ in blows(droid, ion=True):
        state = (len(table.condition(droid).stuns), table.state.helpless(droid))
        assert state == ((0, "shut down") if row == 5 else (row, ""))


@pytest.mark.parametrize(
    ("preset", "damages", "rows"),
    [
        pytest.param("house", (4, 5, 9, 10, 19, 20, 29, 30, 39, 40), (0, 1, 1, 2, 2, 3, 3, 4, 4, 5), id="chart-edges"),
        pytest.param("book", (9, 10, 13, 14, 19, 23, 26), (0, 1, 1, 2, 3, 4, 5), id="chart-margin"),
    ],
)
def test_the_presets_read_their_charts(table, preset, damages, rows):
    table.rules(preset)
    results = [table.harm(table.add(f"target {damage}"), damage, 10).result for damage in damages]
    assert results == [CHARACTER[row] for row in rows]


@pytest.mark.parametrize(
    ("damage", "resistance", "result"),
    [(4, 9, "No effect"), (5, 9, "Stunned"), (0, 0, "No effect"), (1, 0, "Wounded"), (4, 0, "Killed")],
)
def test_odd_and_empty_rolls(table, damage, resistance, result):
    assert table.harm(droid, damage, resistance).result == result


@pytest.mark.parametrize(("damage", "result"), [(20, "Wounded"), (9, "No effect"), (400, "Mortally wounded")])
def test_blunt(table, damage, result):
    table.give(droid, weapons=[])
    assert table.strike(droid, "vessa", 5, damage=damage, resists=10).result == result
