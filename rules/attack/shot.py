"""One attack on one target, as it stands before any die is thrown."""

from rules.attack import lightsaber
from rules.attack.aiming import check_sniper
from rules.attack.order import Order
from rules.attack.weapons import armament
from rules.base.codes import ZERO, DieCode
from rules.base.levels import level_name
from rules.base.refusal import Refusal
from rules.base.values import Value
from rules.core.craft import ionization
from rules.core.linking import linked_figures
from rules.core.ranges import SNIPING, Reach, reach
from rules.core.skill_pools import POINTS_ON_A_SKILL, doubled, skill_pool, with_effects
from rules.dice.pools import Pool
from rules.harm.damage import Blow
from rules.state.actor import Actor
from rules.state.fight import FULL_COVER, Combatant
from rules.state.sheet import Weapon, WeaponKind
from rules.state.table import Table


class Shot(Value, frozen=True):
    attacker: str
    target: str
    weapon: Weapon
    pool: Pool
    blow: Blow
    base: tuple[str, int]  # what a replacing reaction takes the place of
    numbers: tuple[tuple[str, int], ...] = ()
    dice: tuple[tuple[str, DieCode], ...] = ()  # rolled, and added to the target number
    fixed: int | None = None
    reach: Reach | None = None
    accuracy_cap: DieCode = ZERO
    repeats: bool = False
    sensed: bool = False
    helpers: int = 0  # who join in combined fire
    unaided: "Shot | None" = None  # combined fire, as it is if the command roll fails


def attacker_name(table: Table, shot: Shot) -> str:
    name = table.actors[shot.attacker].name
    return f"{name}, with {shot.helpers} more," if shot.helpers else name


def line_up(table: Table, order: Order, who: str, target: str, weapon_id: str, stance: Combatant) -> Shot:
    """`stance` is how the attacker stood before spending the action, which ended their aim."""
    owner, weapon = armament(table, who, weapon_id)
    if order.cover == FULL_COVER:
        raise Refusal("A target in full cover cannot be hit.")
    if order.stun and not (weapon.stun or weapon.stun_setting):
        raise Refusal(f"{weapon.name} has no stun setting.")
    aimed = stance.aimed_rounds if stance.aiming_at == target and weapon.ranged else 0
    repeats = weapon.repeating and table.switches.repeating_fire and order.mode in ("single", "squad")
    label = order.label or "GM"
    pool = _attack_pool(table, order, who, owner, weapon).plus("aiming", DieCode(bool(aimed)))
    pool = pool.plus("repeating fire", DieCode(repeats)).plus(label, order.modifier)
    damage, original = damage_pool(table, order, who, owner, weapon)
    numbers = [(label, order.difficulty), ("movement", order.movement)]
    far = None
    if weapon.ranged:
        far = reach(table.switches, weapon, band=order.band, typed=order.metres, mapped=table.distance(who, target))
        if far.multiple > 1:
            check_sniper(stance, aimed, order.mode)
            numbers[1] = (f"movement × {far.multiple}", order.movement * far.multiple)
            numbers.append((f"sniping at {far.multiple} × range", SNIPING[far.multiple]))
            damage = damage.plus("sniping", -DieCode(pips=far.multiple - 1))
    level = far.level if far else weapon.difficulty
    base = (far.name if far else f"{level_name(level)} weapon", table.switches.difficulty(level))
    larger = scale_gap(owner, weapon, table.actors[target])
    sheltered = table.combatant(target)
    cover = max(order.cover, sheltered.cover if sheltered and weapon.ranged and not weapon.zones else 0)
    dice = (("cover", cover), ("poor light", order.light), ("called shot", order.called))
    accurate = weapon.accuracy and table.switches.accuracy and order.mode != "combined"
    return Shot(
        attacker=who,
        target=target,
        weapon=weapon.but(scale=weapon.scale or owner.sheet.scale),
        pool=pool.plus("scale", max(larger, ZERO)),
        blow=blow_of(order, weapon, damage, larger),
        base=base,
        numbers=tuple(number for number in numbers if number[1]),
        dice=tuple((why, DieCode(count)) for why, count in (*dice, ("scale", (-larger).dice)) if count),
        fixed=order.target_number,
        reach=far,
        accuracy_cap=original if accurate else ZERO,
        repeats=repeats,
        sensed=order.sensed,
    )


def scale_gap(owner: Actor, weapon: Weapon, target: Actor) -> DieCode:
    """How much larger than the weapon the target is; negative if it is smaller."""
    return target.sheet.scale.code - (weapon.scale or owner.sheet.scale).code


def blow_of(order: Order, weapon: Weapon, damage: Pool, larger: DieCode) -> Blow:
    return Blow(
        damage.plus("scale", max(-larger, ZERO)),
        energy=weapon.energy,
        blunt=weapon.blunt,
        stun=weapon.stun or order.stun,
        ion=weapon.ion,
        outsized=max(larger, ZERO),
        arc=order.arc,
        reaches_crew=order.reaches_crew,
    )


def damage_pool(table: Table, order: Order, who: str, owner: Actor, weapon: Weapon) -> tuple[Pool, DieCode]:
    """The damage dice, and the original code that caps the accuracy bonus."""
    actor, wild = table.actors[who], table.switches.wild_damage
    strength = actor.sheet.attributes["strength"]
    if weapon.adds_strength:
        pool = Pool.of("Strength", strength, wild=wild, point_limit=POINTS_ON_A_SKILL).plus(weapon.name, weapon.damage)
        pool = with_effects(table, actor, pool, {"strength"})
    else:
        pool = Pool.of(weapon.name, weapon.damage, wild=wild, point_limit=POINTS_ON_A_SKILL)
    pool = pool.plus(f"{weapon.linked} linked guns", linked_figures(weapon)[1] - weapon.damage)
    if weapon.maximum and pool.code > weapon.maximum:
        pool = pool.plus(f"maximum of {weapon.maximum}", weapon.maximum - pool.code)
    original = pool.code
    if weapon.adds_strength:
        pool = doubled(table, actor, pool, strength)
    if weapon.kind is WeaponKind.LIGHTSABER:
        pool = lightsaber.with_control(table, actor, pool, order.control)
    pool = with_effects(table, actor, pool, {"damage"}).plus("ionization", -ionization(owner, table.clock))
    return pool.plus(order.label or "GM", order.damage_modifier), original


def with_accuracy(shot: Shot, over: int) -> Blow:
    """The blow of a hit that beat its target number by this much."""
    steps, reason = over // 5, f"accuracy ({over} over)"
    if shot.weapon.ranged:
        return shot.blow.but(pool=shot.blow.pool.plus(reason, min(DieCode(steps), shot.accuracy_cap)))
    return shot.blow.but(pool=shot.blow.pool.plus_flat(reason, min(steps, shot.accuracy_cap.in_pips)))


def _attack_pool(table: Table, order: Order, who: str, owner: Actor, weapon: Weapon) -> Pool:
    actor = table.actors[who]
    specialisation = actor.sheet.specialisation_for(weapon.skill, weapon)
    pool = skill_pool(table, who, weapon.skill, specialisation, purpose="attack", in_armour=order.in_armour)
    if weapon.kind is WeaponKind.LIGHTSABER:
        pool = lightsaber.with_sense(table, actor, pool)
    fire_control = linked_figures(weapon)[0]
    pool = pool.plus("fire control", weapon.fire_control)
    pool = pool.plus(f"{weapon.linked} linked guns", fire_control - weapon.fire_control)
    return pool.plus("ionization", -min(ionization(owner, table.clock), fire_control))
