"""A blow meets its target: damage against resistance, read on the chart."""

from rules.base.codes import ZERO, DieCode
from rules.base.durations import ROUND
from rules.base.refusal import Refusal
from rules.base.values import Name, Value
from rules.base.words import counted
from rules.core import armour, charts
from rules.core.craft import shields_by_arc
from rules.core.skill_pools import POINTS_TO_SURVIVE, doubled, with_effects
from rules.dice.pools import Pool
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.harm.hulls import HARM_ABOARD, hit_craft, ion_hit
from rules.harm.wounds import knock_out, knock_out_for_minutes, take_stun, take_wound
from rules.state.actor import Actor
from rules.state.health import Boon, Wear
from rules.state.sheet import Arc, Armour
from rules.state.story import Result
from rules.state.table import Table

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
    return (piece, charts.wear_at(row)) if piece and charts.wear_at(row) > armour.wear_of(target, piece) else None


def strike(
    step: Resolution, attacker: str, who: str, blow: Blow, text: str, *, about: list[str], **flags: bool
) -> Result:
    """Land a blow, tell it, and pass it on to those aboard if the GM says that it reaches them."""
    result, hull_hit = _land(step, attacker, who, blow)
    step.tell(text, result, about=about, **flags)
    if hull_hit and blow.reaches_crew:
        harm_aboard(step, step.actor(who), step.actor(who).condition.hull.wear)
    return result


def land_blow(step: Resolution, attacker: str, who: str, blow: Blow) -> Result:
    """Roll both sides and apply the row, for a caller that tells its own beat."""
    return _land(step, attacker, who, blow)[0]


def harmless(target: Actor, blow: Blow) -> str:
    """Why this kind of blow can do nothing to them, or "" if it can."""
    if blow.ion and not (target.sheet.craft or target.sheet.droid):
        return "ion fire does not harm the living"
    return "a stun weapon does not harm a craft" if blow.stun and target.sheet.craft else ""


def _land(step: Resolution, attacker: str, who: str, blow: Blow) -> tuple[Result, bool]:
    """The result, and whether it was damage to a hull."""
    target = step.actor(who)
    if reason := harmless(target, blow):
        step.note(reason)
        return NO_EFFECT, False
    damage = step.roll(attacker, "damage", blow.pool)
    resistance = step.roll(who, "resistance", resistance_pool(step.table, target, blow))
    rolled_row = charts.chart_row(step.switches, damage, resistance)
    row = charts.softened(step.switches, rolled_row, blunt=blow.blunt)
    milder = " · blunt: one row milder" if row < rolled_row else ""
    step.annotate(charts.explain_row(step.switches, damage, resistance) + milder)
    if blow.ion:
        return (ion_hit if target.sheet.craft else _ionize_droid)(step, who, row), False
    if target.sheet.craft:
        return hit_craft(step, who, row), bool(charts.wear_at(row))
    if blow.stun:
        return _stun_weapon(step, who, row, damage - max(resistance, 1)), False
    return _injure(step, target, blow, row), False


def _injure(step: Resolution, target: Actor, blow: Blow, row: int) -> Result:
    if worn := worn_down(target, blow, row):
        piece, wear = worn
        step.set_condition(target.id, armour=target.condition.armour | {piece.id: wear})
        step.note(f"{piece.name} {wear.label}")
    if row in charts.WOUNDS:
        return take_wound(step, target.id, charts.WOUNDS[row])
    return take_stun(step, target.id) if row else NO_EFFECT


def harm_aboard(step: Resolution, craft: Actor, wear: Wear) -> None:
    blow = Blow(Pool.of(f"{wear.label} craft", HARM_ABOARD[wear], wild=step.switches.wild_damage))
    for who in step.fight.crew(craft.id):
        if not step.actor(who).finished:
            text = f"{step.actor(who).name} is thrown about aboard {craft.name}."
            strike(step, "", who, blow, text, about=[who, craft.id])


def _stun_weapon(step: Resolution, who: str, row: int, margin: int) -> Result:
    effect = charts.stun_column(step.switches)[row]
    if effect == "no effect":
        return NO_EFFECT
    if effect == "stunned" or step.actor(who).condition.has(Boon.RESISTS_STUN, step.clock):
        return take_stun(step, who)
    if step.switches.chart == "ratio":
        knock_out(step, who, step.clock + (margin + 1) * ROUND)
        step.note(f"out for {counted(margin, 'full round')}")
    else:
        knock_out_for_minutes(step, who, 2)
    return Result("Unconscious", "down")


def _ionize_droid(step: Resolution, who: str, row: int) -> Result:
    if row == 5:
        step.set_condition(who, shut_down=True)
        return Result("Shut down", "down")
    for _ in range(row):
        if (result := take_stun(step, who)).tone == "down":
            return result
    return Result(counted(row, "stun").capitalize(), "stun") if row else NO_EFFECT


class Harm(Action, frozen=True):
    """Damage from the world: a fall, a fire, a crash."""

    kind = "harm"
    correctable = ("damage", "cause", "stun")

    damage: DieCode = DieCode(3)
    cause: Name = ""
    energy: bool = False
    blunt: bool = False
    stun: bool = False
    ion: bool = False
    ignores_armour: bool = False

    def resolve(self, step: Resolution) -> None:
        target, cause = step.named(self.who), self.cause or "damage"
        pool = Pool.of(cause, self.damage, wild=step.switches.wild_damage)
        blow = Blow(pool, self.energy, self.blunt, self.stun, self.ion, self.ignores_armour)
        text = f"{target.name} takes {self.damage}" + (f" from {self.cause}." if self.cause else ".")
        strike(step, "", self.who, blow, text, about=[self.who])


class HarmAboard(Action, frozen=True):
    kind = "harm-aboard"

    wear: Wear = Wear.LIGHTLY_DAMAGED

    def resolve(self, step: Resolution) -> None:
        craft = step.in_encounter(self.who)
        if not self.wear or all(step.actor(who).finished for who in step.fight.crew(self.who)):
            raise Refusal(f"There is nobody aboard {craft.name} to harm.")
        harm_aboard(step, craft, self.wear)
