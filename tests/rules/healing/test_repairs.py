import pytest

from tests.rules.tabletop import droid, refused, vessa


@pytest.fixture(autouse=True)
def _a_real_droid(table):
    table.no_fight()
    table.give(droid, droid=True)
    table.give(vessa, medpacs=1)


@pytest.mark.parametrize(("wound", "needs"), [(1, 10), (2, 10), (3, 15), (4, 20)])
def test_droid_repair(table, wound, needs):
    table.send("override", droid, wound=wound)
    mended = table.send("repair", vessa, target=droid, part="body", rolls={"droid repair": needs})
    assert (mended.roll("droid repair").against, table.wound(droid), table.state.helpless(droid)) == (
        needs,
        "healthy",
        "",
    )


def test_a_droid_neither_dies_of_its_wounds_nor_heals(table):
    table.send("override", droid, wound=4)
    with refused("needs repair, not a medpac"):
        table.send("treat", vessa, target=droid)
    with refused("needs repair, not bacta"):
        table.send("pass-time", care={droid: "bacta"})
    month = table.send("pass-time", amount=40, unit="days", care={droid: "rest"})
    assert ([beat.rolls for beat in month.story], table.wound(droid)) == ([()], "mortally wounded")
