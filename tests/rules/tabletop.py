"""A table for tests to play at. Every step is a real action, sent through `rules.actions.resolve`."""

import pytest

from rules.actions import resolve
from rules.base.refusal import Refusal
from rules.base.switches import PRESETS
from rules.base.values import decode, encode
from rules.core.turns import due
from rules.engine.inputs import Inputs
from rules.flow.invariants import broken
from rules.state.actor import Actor
from rules.state.effect import Effect
from rules.state.fight import Fight
from rules.state.library import library
from rules.state.rule import Rule
from rules.state.sheet import Craft, Scale, Sheet, Skill
from rules.state.skills import ATTRIBUTES, split_skill
from rules.state.story import headline
from rules.state.table import Table
from tests.rules.kit import LASER, RIFLE, D
from tests.scripted import ScriptedDice

vessa, droid = "vessa", "droid"
HEROES, FOES = "Heroes", "Foes"


def refused(words):
    return pytest.raises(Refusal, match=words)


class Played:
    """What an action came to."""

    def __init__(self, outcome):
        self.outcome, self.story, self.questions = outcome, outcome.story, outcome.questions

    def rolls(self, why):
        return [roll for beat in self.story for roll in beat.rolls if roll.why == why]

    def roll(self, why):
        (only,) = self.rolls(why)
        return only

    def dice(self, why):
        return self.roll(why).pool.size

    @property
    def question(self):
        (only,) = self.questions
        return only

    @property
    def target_number(self):
        return self.roll("attack").against

    @property
    def hit(self):
        return self.roll("attack").total >= self.target_number

    @property
    def result(self):
        return headline(self.story).result.text

    @property
    def notes(self):
        return [note for beat in self.story for note in beat.notes]


class Tabletop:
    """Unless a test says otherwise: 3D in everything, a 5D rifle, no reactions, and every die shows 3."""

    def __init__(self):
        self.state = Table(PRESETS["house"], fight=Fight("fight", "Ambush", (HEROES, FOES)))
        self.dice = ScriptedDice()

    def __getitem__(self, who):
        return self.state.actors[who]

    def condition(self, who):
        return self[who].condition

    def effects(self, who):
        return [effect.name for effect in self.condition(who).effects]

    def wound(self, who):
        return self.state.rung(self[who]).name

    def hull(self, who):
        return self.condition(who).hull

    def place(self, who):
        return self.state.fight.combatants[who]

    @property
    def due(self):
        return due(self.state)

    def rules(self, preset="", **switches):
        self.send("rules", preset=preset, switches=switches)

    def house_rules(self, *rules):
        """Each is written as it would be in a file."""
        self.state = self.state.but(house_rules=decode(rules, tuple[Rule, ...]))

    def book_with(self, *keys):
        """The book preset, and these rules from the library."""
        self.rules("book")
        self.state = self.state.but(house_rules=tuple(library()[key] for key in keys))

    def afflict(self, who, name, *rules):
        effect = Effect(name, id=name, own_rules=decode(rules, tuple[Rule, ...]))
        condition = self.condition(who)
        self.give(who, condition=condition.but(effects=(*condition.effects, effect)))

    def add(self, who, side=FOES, *, squad="", hidden=False, at=None, **figures):
        sheet = Sheet(dict.fromkeys(ATTRIBUTES, D("3D")), weapons=(RIFLE,))
        self._seat(Actor(who, who.title(), sheet, player=side == HEROES, standing_order="never"))
        self.give(who, **figures)
        if self.state.fight:
            self.send("join", actors=[who], side=side, squad=squad, hidden=hidden)
        if at:
            self.put(**{who: at})
        return who

    def add_craft(self, who, side=FOES, *, hull="4D", shields="0D", maneuver="2D", ship=True, crew=True, **figures):
        craft = Craft(D(hull), D(shields), D(maneuver), ship=ship, stock_crew=crew)
        return self.add(who, side, **{"craft": craft, "scale": Scale.STARFIGHTER, "weapons": (LASER,)} | figures)

    def give(self, who, **figures):
        """Set attributes, skills (`melee_parry__staff` for a specialisation) and any field of the sheet or actor."""
        actor, sheet = self[who], self[who].sheet
        for name, value in figures.items():
            if name in ATTRIBUTES:
                sheet = sheet.but(attributes=sheet.attributes | {name: D(value)})
            elif name in Sheet.__struct_fields__:
                sheet = sheet.but(**{name: tuple(value) if isinstance(value, list) else value})
            elif name in Actor.__struct_fields__:
                actor = actor.but(**{name: value})
            else:
                skill, specialisation = split_skill(name.replace("__", ":").replace("_", " "))
                sheet = sheet.but(skills=(Skill(skill, D(value), specialisation), *sheet.skills))
        self._seat(actor.but(sheet=sheet))

    def put(self, **positions):
        if not self.state.fight.mapped:
            self.send("map")
        for who, (x, y) in positions.items():
            self.send("place", who, x=x, y=y)

    def no_fight(self):
        self.state = self.state.but(fight=None)

    def send(self, kind, who="", /, *, rolls=None, **fields):
        """`rolls` scripts dice by their reason, as one result or a list. Each must be used."""
        how = {name: fields.pop(name) for name in ("real", "secret", "answers", "faces", "tweaks") if name in fields}
        by_gm, self._before = fields.pop("by_gm", True), self.state
        return self._resolve(Inputs(kind, encode({"who": who, **fields}), by_gm, **how), rolls)

    def do(self, kind, who="", /, **fields):
        """As `send`, but in a fight that has started."""
        self._be_under_way()
        return self.send(kind, who, **fields)

    def act(self, kind, who, /, **fields):
        """As `do`, with the GM handing them the turn if theirs is still to come."""
        self._be_under_way()
        waits = self.state.combatant(who) and self.state.takes_turns(who) and not self.state.turn(who).ended
        if waits and self.due != who:
            self.send("give-turn", who)
        return self.send(kind, who, **fields)

    def answer(self, parked, *values, rolls=None):
        answers = dict(zip((question.key for question in parked.questions), values, strict=True))
        inputs = parked.outcome.inputs
        return self._resolve(inputs.but(answers=inputs.answers | answers), rolls)

    def amend(self, played, why, tweak, *, rolls=None):
        """Play the last action again from its own faces, with one roll tweaked."""
        inputs, after = played.outcome.inputs, self.state
        self.state = self._before
        try:
            return self._resolve(inputs.but(tweaks=inputs.tweaks | {played.rolls(why)[0].key: tweak}), rolls)
        except Refusal:
            self.state = after
            raise

    def start(self):
        return self._begin_round("start")

    def next_round(self, times=1, **rolls):
        for _ in range(times):
            played = self._begin_round("next-round", rolls)
        return played

    def shoot(self, who, target, at="medium", rolls=None, *, weapon=None, damage=None, resists=None, **fields):
        targets = [target] if isinstance(target, str) else target
        script = {"attack": rolls, "damage": damage, "resistance": resists} | fields.pop("also", {})
        weapon = weapon or self[who].weapons[0]
        return self.act("attack", who, weapon=weapon.id, targets=targets, band=at, rolls=script, **fields)

    def strike(self, who, target, rolls=None, **fields):
        return self.shoot(who, target, None, rolls, **fields)

    def react(self, who, defence, rolls=None, **fields):
        return self.do("react", who, defence=defence, rolls={defence: rolls}, **fields)

    def dodge(self, who, rolls=None, **fields):
        return self.react(who, "dodge", rolls, **fields)

    def harm(self, who, damage, against=10, *, also=None, **fields):
        return self.do("harm", who, rolls={"damage": damage, "resistance": against, **(also or {})}, **fields)

    def pool(self, who, skill, **fields):
        """The dice that they would roll now. The table is left as it was."""
        self._be_under_way()
        before = self.state
        played = self.send("roll", who, skill=skill, **fields)
        self.state = before
        return played.dice(split_skill(skill)[0])

    def _be_under_way(self):
        if self.state.fight and self.state.fight.phase == "prepared":
            self.start()

    def _begin_round(self, kind, rolls=None):
        """The sides win initiative in the order in which they are listed, and the winner goes first."""
        for rank, side in enumerate(self.state.fight.sides):
            for who, place in self.state.fight.combatants.items():
                if place.side == side:
                    self.dice.queue("initiative", 20 - rank, who=who)
        ours = {f"{who}/initiative/0": "roll" for who in self.state.actors}
        played = self.send(kind, answers=ours, rolls={why.replace("_", " "): n for why, n in (rolls or {}).items()})
        if self.state.fight.phase == "choosing":
            self.send("choose-order")
        return played

    def _seat(self, actor):
        self.state = self.state.but(actors=self.state.actors | {actor.id: actor})

    def _resolve(self, inputs, rolls):
        script = {why: results for why, results in (rolls or {}).items() if results is not None}
        for why, results in script.items():
            self.dice.queue(why, *(results if isinstance(results, list) else [results]))
        try:
            outcome = resolve(self.state, inputs, self.dice)
            assert not self.dice.unused.keys() & script.keys(), f"never rolled: {self.dice.unused}"
        finally:
            self.dice.clear()
        self.state = outcome.table
        assert outcome.questions or not broken(self.state)
        return Played(outcome)
