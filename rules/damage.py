"""A blow meets its target: damage against resistance, read on the chart."""

from rules import armour, chart
from rules.actor import Actor
from rules.codes import ZERO, DieCode
from rules.condition import ROUND, Boon, Wear
from rules.craft import shields_by_arc
from rules.craft_damage import HARM_ABOARD, hit_craft, ion_hit
from rules.dice import Pool
from rules.play import Action, Play
from rules.pools import POINTS_TO_SURVIVE, doubled, with_effects
from rules.refusal import Refusal
from rules.sheet import Arc, Armour
from rules.story import Result
from rules.table import Table
from rules.values import Name, Value, counted
from rules.wounds import knock_out, knock_out_for_minutes, take_stun, take_wound

NO_EFFECT = Result("No effect", "dim")


class Blow(Value, frozen=True):
    pool: Pool
    energy: bool = False
    blunt: bool = False
    stun: bool = False
    ion: bool = False
    ignores_armour: bool = False
    outsized: DieCode = ZERO  # the scale dice of a target larger than the weapon
    arc: Arc = "front"
    reaches_crew: bool = False


def resistance_pool(table: Table, target: Actor, blow: Blow) -> Pool:
    wild = table.switches.wild_damage
    if craft := target.sheet.craft:
        shields = ZERO if blow.ion else shields_by_arc(target, table.clock)[blow.arc]
        return Pool.of("hull", craft.hull, wild=wild).plus(f"{blow.arc} shields", shields).plus("scale", blow.outsized)
    strength = target.sheet.attributes["strength"]
    pool = doubled(table, target, Pool.of("Strength", strength, wild=wild, point_limit=POINTS_TO_SURVIVE), strength)
    if not blow.ignores_armour:
        best = armour.best_piece(target, energy=blow.energy)
        for piece in target.sheet.armour:
            if piece.hide or piece is best:
                pool = pool.plus(piece.name, armour.protection(target, piece, energy=blow.energy))
    return with_effects(table, target, pool, {"resistance", "strength"}).plus("scale", blow.outsized)


def worn_down(target: Actor, blow: Blow, row: int) -> tuple[Armour, Wear] | None:
    """The piece of armour that this row leaves worse than it was."""
    spared = blow.stun or blow.ion or blow.ignores_armour
    piece = None if spared else armour.best_piece(target, energy=blow.energy)
    return (piece, chart.wear_at(row)) if piece and chart.wear_at(row) > armour.wear_of(target, piece) else None


def strike(play: Play, attacker: str, who: str, blow: Blow, text: str, *, about: list[str], **flags: bool) -> Result:
    """Land a blow, tell it, and pass it on to those aboard if the GM says that it reaches them."""
    result, hull_hit = _land(play, attacker, who, blow)
    play.tell(text, result, about=about, **flags)
    if hull_hit and blow.reaches_crew:
        harm_aboard(play, play.actor(who), play.actor(who).condition.hull.wear)
    return result


def land_blow(play: Play, attacker: str, who: str, blow: Blow) -> Result:
    """Roll both sides and apply the row, for a caller that tells its own beat."""
    return _land(play, attacker, who, blow)[0]


def harmless(target: Actor, blow: Blow) -> str:
    """Why this kind of blow can do nothing to them, or "" if it can."""
    if blow.ion and not (target.sheet.craft or target.sheet.droid):
        return "ion fire does not harm the living"
    return "a stun weapon does not harm a craft" if blow.stun and target.sheet.craft else ""


def _land(play: Play, attacker: str, who: str, blow: Blow) -> tuple[Result, bool]:
    """The result, and whether it was damage to a hull."""
    target = play.actor(who)
    if reason := harmless(target, blow):
        play.note(reason)
        return NO_EFFECT, False
    damage = play.roll(attacker, "damage", blow.pool)
    resistance = play.roll(who, "resistance", resistance_pool(play.table, target, blow))
    rolled_row = chart.chart_row(play.switches, damage, resistance)
    row = chart.softened(play.switches, rolled_row, blunt=blow.blunt)
    milder = " · blunt: one row milder" if row < rolled_row else ""
    play.annotate(chart.explain_row(play.switches, damage, resistance) + milder)
    if blow.ion:
        return (ion_hit if target.sheet.craft else _ionize_droid)(play, who, row), False
    if target.sheet.craft:
        return hit_craft(play, who, row), bool(chart.wear_at(row))
    if blow.stun:
        return _stun_weapon(play, who, row, damage - max(resistance, 1)), False
    return _injure(play, target, blow, row), False


def _injure(play: Play, target: Actor, blow: Blow, row: int) -> Result:
    if worn := worn_down(target, blow, row):
        piece, wear = worn
        play.set_condition(target.id, armour=target.condition.armour | {piece.id: wear})
        play.note(f"{piece.name} {wear.label}")
    if row in chart.WOUNDS:
        return take_wound(play, target.id, chart.WOUNDS[row])
    return take_stun(play, target.id) if row else NO_EFFECT


def harm_aboard(play: Play, craft: Actor, wear: Wear) -> None:
    blow = Blow(Pool.of(f"{wear.label} craft", HARM_ABOARD[wear], wild=play.switches.wild_damage))
    for who in play.fight.crew(craft.id):
        if not play.actor(who).finished:
            text = f"{play.actor(who).name} is thrown about aboard {craft.name}."
            strike(play, "", who, blow, text, about=[who, craft.id])


def _stun_weapon(play: Play, who: str, row: int, margin: int) -> Result:
    effect = chart.stun_column(play.switches)[row]
    if effect == "no effect":
        return NO_EFFECT
    if effect == "stunned" or play.actor(who).condition.has(Boon.RESISTS_STUN, play.clock):
        return take_stun(play, who)
    if play.switches.chart == "ratio":
        knock_out(play, who, play.clock + (margin + 1) * ROUND)
        play.note(f"out for {counted(margin, 'full round')}")
    else:
        knock_out_for_minutes(play, who, 2)
    return Result("Unconscious", "down")


def _ionize_droid(play: Play, who: str, row: int) -> Result:
    if row == 5:
        play.set_condition(who, shut_down=True)
        return Result("Shut down", "down")
    for _ in range(row):
        if (result := take_stun(play, who)).tone == "down":
            return result
    return Result(counted(row, "stun").capitalize(), "stun") if row else NO_EFFECT


class Harm(Action, frozen=True):
    """Damage from the world: a fall, a fire, a crash."""

    kind = "harm"

    damage: DieCode = DieCode(3)
    cause: Name = ""
    energy: bool = False
    blunt: bool = False
    stun: bool = False
    ion: bool = False
    ignores_armour: bool = False

    def resolve(self, play: Play) -> None:
        target, cause = play.named(self.who), self.cause or "damage"
        pool = Pool.of(cause, self.damage, wild=play.switches.wild_damage)
        blow = Blow(pool, self.energy, self.blunt, self.stun, self.ion, self.ignores_armour)
        text = f"{target.name} takes {self.damage}" + (f" from {self.cause}." if self.cause else ".")
        strike(play, "", self.who, blow, text, about=[self.who])


class HarmAboard(Action, frozen=True):
    kind = "harm-aboard"

    wear: Wear = Wear.LIGHTLY_DAMAGED

    def resolve(self, play: Play) -> None:
        craft = play.in_encounter(self.who)
        if not self.wear or all(play.actor(who).finished for who in play.fight.crew(self.who)):
            raise Refusal(f"There is nobody aboard {craft.name} to harm.")
        harm_aboard(play, craft, self.wear)
