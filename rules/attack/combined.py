"""Combined fire: several shots as one, with a bonus, and the command roll that can cost it."""

from rules.attack.order import Order
from rules.attack.shot import Shot
from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.words import counted
from rules.core.commanding import commanded_bonus, joining_in, led
from rules.core.skill_pools import roll_skill, skill_pool
from rules.core.turns import able
from rules.engine.resolution import Resolution
from rules.state.results import Code, Result


def combine(step: Resolution, order: Order, shots: list[Shot]) -> Shot:
    """The best of them fires for all."""
    if (count := len(shots)) < 2:
        raise Refusal("Combined fire needs at least two who can act.")
    if step.switches.combined == "pips" and (order.damage_pips or 0) > count:
        raise Refusal(f"{count} participants have {counted(count, 'pip')} to split.")
    best = max(shots, key=lambda shot: shot.pool.code)
    return _aided(step, order, best, count, commanded_bonus(step.switches, count, 0)).but(helpers=count - 1)


def commanded(step: Resolution, order: Order, shot: Shot) -> Shot:
    """If the GM asks for a command roll and it fails, the best of them fires with less of a bonus, or none."""
    if not shot.unaided or order.command_difficulty is None:
        return shot
    leader, switches = able(step, order.leader or shot.attacker), step.switches
    pool = skill_pool(step.table, leader.id, "command")
    if leader.id in (order.who, *(order.members or step.fight.members(step.fight.combatants[order.who].squad))):
        pool = joining_in(switches, pool)
    total = roll_skill(step, leader.id, "command", pool, order.command_difficulty)
    count = led(switches, leader.sheet.skill("command").code, shot.helpers + 1)
    bonus = commanded_bonus(switches, count, max(order.command_difficulty - total, 0))
    if count <= shot.helpers:
        step.note_figures(leader.id, f"can lead only {count}")
    result = Result.of(Code.PARTIAL, f"Only {bonus.signed}" if bonus else "No bonus")
    if bonus and total >= order.command_difficulty:
        result = Result.of(Code.SUCCESS, "Together")
    step.tell(f"{leader.name} commands: {total} against {order.command_difficulty}.", result)
    return _aided(step, order, shot.unaided, count, bonus).but(helpers=shot.helpers) if bonus else shot.unaided


def _aided(step: Resolution, order: Order, best: Shot, count: int, bonus: DieCode) -> Shot:
    attack = damage = bonus
    if step.switches.combined == "pips":
        damage = DieCode(
            pips=bonus.in_pips // 2 if order.damage_pips is None else min(order.damage_pips, bonus.in_pips)
        )
        attack = bonus - damage
    reason = f"{count} combined"
    return best.but(pool=best.pool.plus(reason, attack), blow=best.blow.plus(reason, damage), unaided=best)
