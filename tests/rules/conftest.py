import pytest

from tests.rules.tabletop import FOES, HEROES, Tabletop, droid, vessa


@pytest.fixture
def table():
    """Vessa, a player's hero, against a droid, under the house rules."""
    table = Tabletop()
    table.add(vessa, HEROES)
    table.add(droid, FOES)
    return table
