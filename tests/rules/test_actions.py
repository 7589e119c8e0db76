"""What holds for every action, whatever is sent."""

import random
import re

import msgspec
import pytest

from rules.actions import resolve
from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.switches import PRESETS
from rules.base.values import decode, encode
from rules.core.turns import due
from rules.dice.throws import Dice
from rules.engine.action import ACTIONS
from rules.engine.inputs import Inputs
from rules.state.story import Story, headline
from rules.state.table import Table
from tests.rules import kit
from tests.rules.tabletop import HEROES, droid, refused, vessa
from tests.scripted import ScriptedDice

WEAPONS = [each for each in vars(kit).values() if isinstance(each, kit.Weapon) and not each.arc]
POWERS = [each for each in vars(kit).values() if isinstance(each, kit.Power)]


def test_released_actions_stay_with_those_they_were_for():
    for_players = {
        *("aim", "attack", "board", "choose-order", "declare", "draw", "drop-power", "end-turn", "force-point"),
        *("guide", "haste", "know-a-guy", "move", "orders", "other", "power", "react", "reload", "repair", "roll"),
        *("shields", "stance", "treat"),
    }
    for_the_gm = {
        *("abandon", "award", "clock", "close-encounter", "effect", "end-effect", "end-fight", "give-turn"),
        *("group-roll", "harm", "harm-aboard", "join", "map", "mark", "new-adventure", "next-round", "open-encounter"),
        *("override", "override-craft", "pass-time", "place", "remove", "reset", "rule-on-contact", "rules", "squad"),
        "start",
    }
    assert {kind for kind in for_players | for_the_gm if ACTIONS[kind].for_players} == for_players


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("harm", {}), ("attack", {"modifier": "+9D"}), ("attack", {"target_number": 0}), ("board", {"free": True})],
)
def test_a_player_cannot_take_the_gm_s_part(table, kind, fields):
    with refused("Only the GM can do that"):
        table.do(kind, vessa, by_gm=False, **fields)


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("dance", {}, "There is no such action."),
        ("declare", {"actions": "11"}, "Actions can be at most 10."),
        ("declare", {"actions": "0"}, "Actions can be no less than 1."),
        ("declare", {"actions": "two"}, "Actions must be a whole number."),
        ("move", {"metres": "far"}, "Metres must be a number."),
        ("move", {"metres": "nan"}, "Metres can be no less than 0."),
        ("move", {"x": "inf", "y": 0}, "X can be at most 100000."),
        ("other", {"what": "a" * 81}, "What can be at most 80 long."),
        ("attack", {"cover": "3"}, "Cover is not one of the choices."),
        ("harm", {"damage": "lots"}, "Damage: “lots” is not a die code. Write it like 4D, 3D+2 or +1."),
    ],
)
def test_bad_fields_are_refused_in_plain_words(table, kind, fields, reason):
    with refused(f"^{re.escape(reason)}$"):
        table.do(kind, vessa, **fields)


def test_a_form_s_text_is_read(table):
    assert table.shoot(vessa, droid, cover="2", actions="2", stun="true", metres="12.5").target_number == 16


def crowded(table, preset):
    table.rules(preset, haste=True, count_ammunition=True)
    table.add("kael", HEROES, standing_order="ask")
    table.add("lurker", hidden=True, standing_order="ask")
    for name in ("one", "two"):
        table.add(name, squad="Troopers", standing_order="helps", droid=True)
    for who in table.state.actors:
        table.give(who, weapons=WEAPONS, powers=POWERS, armour=[kit.PLATE], medpacs=5, dexterity="6D")
        table.give(who, control="6D", sense="6D", alter="6D", character_points=3, force_points=2)
    table.add_craft("ship", HEROES, shields="2D", crew=False, weapons=[kit.LASER, kit.ION_CANNON])
    table.add_craft("fighter", standing_order="always")
    table.start()
    return table.state


def any_inputs(chance, state):
    """A random action with a random few of its fields, mostly by whoever is due."""
    people = list(state.actors)
    kind = chance.choice([*ACTIONS, *["attack"] * 30, *["power"] * 8, *["next-round", "choose-order", "react"] * 5])
    if state.fight.phase != "acting" and chance.random() < 0.6:
        kind = {"ended": "reset", "prepared": "start", "choosing": "choose-order"}[state.fight.phase]
    needed = {
        "who": (chance.random() < 0.8 and due(state))
        or state.fight.chooser * (kind == "choose-order")
        or chance.choice(people),
        "weapon": chance.choice([*WEAPONS, kit.LASER]).id,
        "targets": chance.sample(people, chance.choice([0, 1, 1, 1, 1, 2])),
        "band": chance.choice(["short", "long", None]),
        "power": chance.choice(POWERS).id,
        "target": chance.choice(people),
        "craft": chance.choice(["ship", "fighter", ""]),
        "skill": chance.choice(["dodge", "starfighter piloting", "sense", "nonsense"]),
        "part": chance.choice(["plate", "hull", "shields", "controls", "droid"]),
    }
    words = [*people, *(power.name for power in POWERS), "plate", "laser", "rifle", HEROES]

    def value(shape):
        match shape:
            case msgspec.inspect.UnionType():
                return value(shape.types[0])
            case msgspec.inspect.LiteralType():
                return chance.choice(shape.values)
            case msgspec.inspect.EnumType():
                return chance.choice(list(shape.cls)).value
            case msgspec.inspect.VarTupleType():
                return [value(shape.item_type) for _ in range(2)]
            case msgspec.inspect.DictType():
                return {value(shape.key_type): value(shape.value_type)}
            case msgspec.inspect.BoolType():
                return chance.random() < 0.5
            case msgspec.inspect.IntType() | msgspec.inspect.FloatType():
                return chance.choice([0, 1, 2, 3, 7])
            case msgspec.inspect.CustomType():
                return str(DieCode(pips=chance.randint(-3, 12)))
        return chance.choice(words)

    shapes = {field.name: field.type for field in msgspec.inspect.type_info(ACTIONS[kind]).fields}
    fields = {name: value(shape) for name, shape in shapes.items() if chance.random() < 3 / (len(shapes) + 5)}
    fields = {name: needed[name] for name in shapes if name in needed} | fields
    return Inputs(
        kind,
        fields,
        by_gm=not (state.actors[fields["who"]].player if fields["who"] in people else False) or chance.random() < 0.4,
    )


def assert_keeps_secrets(words, *tables):
    for who, actor in tables[0].actors.items():
        if not actor.player and all(table.secret(who) for table in tables):
            assert not re.search(rf"\b{actor.name}\b", words), words


@pytest.mark.parametrize("seed", range(8))
def test_random_play_never_breaks_replays_exactly_and_keeps_its_secrets(table, seed):
    chance, dice, done = random.Random(seed), ScriptedDice(seed=seed), 0
    state = opening = crowded(table, list(PRESETS)[seed % 4])
    for step in range(600):
        state = state if step % 150 else opening
        inputs = any_inputs(chance, state)
        try:
            outcome = resolve(state, inputs, dice)
            while outcome.questions:
                assert outcome.table is state
                answers = {each.key: chance.choice(each.options).value for each in outcome.questions}
                outcome = resolve(state, outcome.inputs.but(answers=outcome.inputs.answers | answers), dice)
        except Refusal as refusal:
            if not inputs.by_gm:
                assert_keeps_secrets(str(refusal), state)
            continue
        assert headline(outcome.story).text
        stored = decode(encode(outcome.inputs), Inputs)
        assert resolve(state, stored, Dice(lambda: pytest.fail("a replay threw a die"))) == outcome
        assert decode(encode(outcome.story), Story) == outcome.story
        if not inputs.by_gm:
            assert_keeps_secrets(repr([beat for beat in outcome.story if not beat.secret]), state, outcome.table)
        state, done = outcome.table, done + 1
    assert decode(encode(state), Table) == state
    assert done > 100
