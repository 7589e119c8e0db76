"""Whichever switch is flipped, the forecast is what the engine does. A new switch is tried without being listed."""

import msgspec.inspect
import pytest

from rules.base.switches import PRESETS, Switches
from rules.state.health import Wound
from rules.state.sheet import Armour
from tests.rules.kit import PISTOL, REPEATER, SABER, SABER_COMBAT, STAFF, D
from tests.rules.tabletop import droid, vessa
from tests.rules.witnesses import assert_forecast_is_the_engine


def other_settings():
    for field in msgspec.inspect.type_info(Switches).fields:
        settings = getattr(field.type, "values", None) or (True, False)
        if field.name == "difficulties":
            settings = [(3, 6, 9, 12, 15, 18)]
        yield from ((field.name, each) for each in settings if each != getattr(PRESETS["house"], field.name))


def shot_at_a_dodger(table):
    table.give(vessa, blaster="1D+2", weapons=[PISTOL.but(damage=D("1D"))])
    table.give(vessa, armour=[Armour("vest", "Vest", penalty=D("+1"))])
    table.give(droid, strength="+1")
    table.dodge(droid, rolls=3)
    return (), {"band": "point-blank", "difficulty": -1}


def blunt_blow_at_the_wounded(table):
    table.give(vessa, melee_combat="1D+2", strength="1D", weapons=[STAFF.but(damage=D("+1"))])
    table.give(droid, strength="+2", weapons=[STAFF])
    table.react(droid, "melee parry", rolls=3)
    table.do("override", droid, wound=1)
    return (), {"difficulty": -8}


def burst_at_an_extra(table):
    table.give(vessa, weapons=[REPEATER.but(damage=D("1D+2"), accuracy=False)])
    table.give(droid, strength="+1", out_at=Wound.WOUNDED)
    return ("hits",), {"band": "short", "target_number": 0, "fewest_endings": 2}


def stun_bolt(table):
    table.give(vessa, weapons=[PISTOL.but(damage=D("1D+2"), accuracy=False, stun=True)])
    table.give(droid, strength="1D")
    return (), {"band": "short", "target_number": 0}


def saber_cut(table):
    table.give(vessa, lightsaber="1D", control="+2", weapons=[SABER.but(damage=D("1D"))], powers=[SABER_COMBAT])
    table.give(droid, strength="+2")
    return (), {"difficulty": -17}


@pytest.mark.parametrize(
    "scene", [shot_at_a_dodger, blunt_blow_at_the_wounded, burst_at_an_extra, stun_bolt, saber_cut]
)
@pytest.mark.parametrize(("switch", "setting"), list(other_settings()), ids=str)
def test_the_forecast_is_the_engine(table, switch, setting, scene):
    table.rules(**{switch: setting})
    matter, fields = scene(table)
    assert_forecast_is_the_engine(table, *matter, **fields)
