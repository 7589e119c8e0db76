import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.codes import DieCode, parse_bands, parse_damage, write_damage
from rules.base.levels import parse_difficulty
from tests.rules.kit import D


def test_code_add():
    assert str(D("3D+2") + D("1D+2")) == "5D+1"


def test_code_subtract():
    assert str(D("5D") - D("+1")) == "4D+2"


def test_code_double():
    assert str(D("4D+2") * 2) == "9D+1"


@pytest.mark.parametrize(
    ("typed", "pips"),
    [("4d+1", 13), ("4D + 1", 13), ("4d6+1", 13), ("+2", 2), ("-1D", -3), ("−1D−1", -4), ("4D-1", 11), ("0", 0)],
)
def test_codes_are_read_as_people_type_them(typed, pips):
    assert D(typed).in_pips == pips


@pytest.mark.parametrize("typed", ["", "D", "4", "4D8", "4D+", "1.5D", "101D", "4D+1D", "٤D"])
def test_anything_else_is_no_code(typed):
    with pytest.raises(ValueError, match=r"die code|dice or pips"):
        D(typed)


@given(st.integers(-300, 300))
def test_a_code_reads_back_from_either_way_of_writing_it(pips):
    code = DieCode(pips=pips)
    assert D(str(code)) == D(code.signed) == code


@pytest.mark.parametrize("text", ["5D", "STR", "STR+1D+2", "STR+2", "5D/4D/3D"])
def test_damage_reads_back(text):
    assert write_damage(*parse_damage(text)) == text


def test_ranges_are_the_far_edges_and_must_rise():
    assert parse_bands("3-10/30/1,200 m") == (10, 30, 1200)
    with pytest.raises(ValueError, match="rising"):
        parse_bands("30/10/120")


def test_a_power_has_levels_or_is_opposed():
    assert parse_difficulty("VE / easy / Very Difficult") == ((0, 1, 4), "")
    assert parse_difficulty("Opposed by Strength") == ((), "strength")
    with pytest.raises(ValueError, match="not a difficulty"):
        parse_difficulty("tricky")
