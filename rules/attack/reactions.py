"""Dodging, parrying, deflecting and evading: who may, with what dice, and at what cost."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.attack import lightsaber
from rules.attack.defence_rules import Terms, facing, terms_of, usual_terms
from rules.attack.shot import Shot
from rules.base.refusal import Refusal
from rules.base.values import Name, Value
from rules.base.words import counted
from rules.core.craft import crewed_by
from rules.core.hands import in_hand
from rules.core.piloting import piloting_draft, with_handling
from rules.core.skill_pools import rollable, skill_draft
from rules.core.turns import in_passes
from rules.dice.pools import Pool, RollKind
from rules.engine.action import Action, Button
from rules.engine.facts import Facts
from rules.engine.modifiers import in_force_with, pool_for
from rules.engine.numbers import cost_of
from rules.engine.permission import permit
from rules.engine.policies import fixed
from rules.engine.resolution import Resolution
from rules.engine.ticking import Ticked, tick_outside_a_turn
from rules.state.actor import Actor
from rules.state.fight import Defence, Reaction, Turn
from rules.state.sheet import Weapon, WeaponKind
from rules.state.skills import barred, split_skill
from rules.state.table import Table

# One more action, one of those already declared, or the round's only one.
Cost = Literal["added", "declared", "full"]
_COSTS: dict[Cost, str] = {"added": "", "declared": ", using a declared action", "full": ", full"}
_ON_FOOT = tuple(defence for defence in Defence if defence is not Defence.EVADE)

VERBS = {
    Defence.DODGE: "dodges",
    Defence.MELEE_PARRY: "parries",
    Defence.BRAWLING_PARRY: "blocks",
    Defence.LIGHTSABER_PARRY: "parries with a lightsaber",
    Defence.DEFLECT: "deflects",
    Defence.EVADE: "evades",
}


class Offer(Value, frozen=True):
    """A reaction that is open to someone: its dice, and their turn once it is paid for."""

    defence: Defence
    cost: Cost
    pool: Pool
    added: bool
    turn: Turn
    terms: Terms

    @property
    def bonus(self) -> int:
        """What is added to its total, against the attack that it was offered for."""
        return sum(amount for _, amount in self.terms.changes(added=self.added))


def defender(table: Table, target: str) -> str:
    """Who reacts for the target: a craft's pilot, or the target themselves."""
    return (table.actors[target].sheet.craft and table.pilot(target)) or target


def defences_against(table: Table, target: str, weapon: Weapon) -> tuple[Defence, ...]:
    if table.actors[target].sheet.craft:
        return (Defence.EVADE,) if weapon.ranged else ()
    if weapon.ranged:
        return (Defence.DODGE, Defence.DEFLECT) if weapon.energy and not weapon.zones else (Defence.DODGE,)
    blades = (Defence.MELEE_PARRY, Defence.LIGHTSABER_PARRY)
    bare_hands = weapon.kind is WeaponKind.BRAWLING or table.switches.uneven_parries
    return (*blades, Defence.BRAWLING_PARRY) if bare_hands else blades


def defences_meeting(table: Table, shot: Shot) -> dict[Defence, Terms]:
    """The usual defences against it, as the house rules leave them."""
    who, usual = defender(table, shot.target), defences_against(table, shot.target, shot.weapon)
    facts = Facts("defence", table.actors[who], table.actors[shot.attacker])
    formulas = [rule.defence for rule in in_force_with(table, facts, "defence") if rule.defence]
    if not (formulas or in_force_with(table, facts, "numbers")):
        return {defence: usual_terms(table.switches, defence, shot) for defence in usual}
    further = {name for formula in formulas if formula.also_meets for name in formula.of or Defence}
    possible = (Defence.EVADE,) if table.actors[shot.target].sheet.craft else _ON_FOOT
    found = {each: terms_of(table, who, each, shot) for each in possible if each in usual or each in further}
    return {each: terms for each, terms in found.items() if terms.meets or (terms.meets is None and each in usual)}


def lasting(table: Table, who: str) -> dict[Defence, Reaction]:
    """The reactions that they have rolled and that still hold."""
    if not (table.fight and table.turn(who).reactions) or table.helpless(who):
        return {}
    current = (0, table.fight.pass_number)
    return {name: made for name, made in table.turn(who).reactions.items() if made.only_in_pass in current}


def offer(
    table: Table,
    who: str,
    defence: Defence,
    cost: Cost = "added",
    *,
    shot: Shot | None = None,
    specialisation: str = "",
) -> Offer:
    """`shot` is the attack that it answers, unless it is declared ahead of any."""
    surprised = _check_able(table, who, defence, shot)
    actor, before = table.actors[who], table.turn(who)
    if before.wounded:
        raise Refusal(f"{actor.name} was wounded this round, and can make no new reaction.")
    if defence in lasting(table, who):
        raise Refusal(f"{actor.name}'s {defence.label} is rolled already, and still holds.")
    terms = terms_of(table, who, defence, shot)
    if terms.always_up and cost != "full":
        raise Refusal(f"At this table, {defence.label} is always up, and is not rolled ({terms.always_up}).")
    turn = _paid(table, who, cost, terms)
    pool = _pool(table.with_turn(who, turn), facing(table, who, defence, shot), specialisation, by_sense=surprised)
    pool = rollable(actor, pool.plus(*terms.edge))
    if terms.always_up:
        pool = _unrolled(pool, terms.always_up)
    if cost == "full" and terms.when_full[1]:
        return Offer(defence, cost, pool.plus_flat(*terms.when_full), terms.added, turn, terms)
    if cost == "added" and before.untouched and not table.switches.first_reaction_costs:
        turn = turn.but(added=0)
    return Offer(defence, cost, pool, terms.added or cost == "full", turn, terms)


def always_up_pool(table: Table, who: str, defence: Defence, shot: Shot | None = None) -> Pool | None:
    """Such a defence is no action, so it pays for none. None if they could not react with it at all."""
    at_rest = table.with_turn(who, table.turn(who).but(declared=0, added=0, haste=0))
    try:
        surprised = _check_able(table, who, defence, shot)
        pool = _pool(at_rest, facing(table, who, defence, shot), "", by_sense=surprised)
    except Refusal:
        return None
    return _unrolled(pool, "always up") if pool.code.dice else None


def _unrolled(pool: Pool, rule: str) -> Pool:
    return pool if pool.fixed else pool.but(wild=False, policy=fixed(pool.policy, rule, halves=6))


def _check_able(table: Table, who: str, defence: Defence, shot: Shot | None) -> bool:
    """True if they are surprised, and the GM has let them meet the attack by the Force."""
    actor, place = table.actors[who], table.combatant(who)
    if not place:
        raise Refusal("Reactions are made in a fight.")
    if reason := table.helpless(who):
        raise Refusal(f"{actor.name} is {reason}, and cannot react.")
    permit(table, actor, "react")
    surprised = place.surprised and not table.grants(actor, "alertness")
    by_force = defence in (Defence.DEFLECT, Defence.LIGHTSABER_PARRY) and lightsaber.linked(table, actor)
    if surprised and not (shot and shot.sensed and by_force):
        raise Refusal(f"{actor.name} is surprised, and cannot react until attacked once.")
    return surprised


def offers(
    table: Table, who: str, defences: Iterable[Defence], costs: tuple[Cost, ...], shot: Shot | None = None
) -> list[Offer]:
    found = []
    for defence in defences:
        for cost in costs:
            try:
                found.append(offer(table, who, defence, cost, shot=shot))
            except Refusal:
                continue
    return found


def react(step: Resolution, who: str, chosen: Offer) -> int:
    step.set_combatant(who, turn=chosen.turn, aiming_at="", aimed_rounds=0)
    total = step.roll(who, chosen.defence.label, chosen.pool, defence=chosen.defence)
    one_pass = chosen.added and chosen.cost != "full" and in_passes(step.table)
    made = Reaction(total, chosen.added, step.fight.pass_number if one_pass else 0, edge=chosen.terms.edge[1].in_pips)
    step.set_turn(who, reactions=chosen.turn.reactions | {chosen.defence: made})
    step.annotate("adds to what a hit needs" if chosen.added else "an attack must now reach this")
    if chosen.terms.stops[1]:
        step.annotate(f"{chosen.terms.stops[0]}: stops {counted(total // chosen.terms.stops[1], 'hit')}")
    fully = " with a full reaction" if chosen.cost == "full" else ""
    step.tell(f"{step.actor(who).name} {VERBS[chosen.defence]}{fully}: {total}.")
    return total


def _paid(table: Table, who: str, cost: Cost, terms: Terms) -> Turn:
    name, turn = table.actors[who].name, table.turn(who)
    if turn.committed == "a full reaction":
        raise Refusal(f"{name}'s full reaction is the round's only action.")
    if turn.committed == "all-out":
        raise Refusal(f"{name} is going all-out, which leaves no reaction.")
    if turn.committed == "a quick draw":
        raise Refusal(f"{name}'s quick draw takes the whole round, reactions too.")
    if cost == "full":
        if not (table.switches.full_reactions or terms.when_full[1]):
            raise Refusal("This table does not play with full reactions.")
        if not turn.untouched:
            raise Refusal("A full reaction must be the round's only action.")
        return turn.but(added=1, ended=True, committed="a full reaction")
    actions = cost_of(table, who, "a reaction")
    if cost == "declared":
        if actions != 1:
            raise Refusal(f"At this table a reaction costs {counted(actions, 'action')}, and uses no declared one.")
        if turn.ended or turn.taken >= turn.declared:
            raise Refusal(f"{name} has no declared action left to use.")
        return turn.but(taken=turn.taken + 1, ended=turn.taken + 1 == turn.declared)
    return turn.but(added=turn.added + actions, committed="")


def _pool(table: Table, attack: Facts, specialisation: str, *, by_sense: bool) -> Pool:
    assert attack.roller
    actor, who, defence = attack.roller, attack.roller.id, Defence(attack.skill)
    if defence is Defence.EVADE:
        craft = crewed_by(table, who, "pilot")
        if craft is actor and not table.takes_turns(who):
            raise Refusal(f"{craft.name} has no pilot.")
        return with_handling(table, craft, pool_for(table, piloting_draft(table, who, "defence").facing(attack)))
    if actor.sheet.craft:
        raise Refusal("A craft evades by piloting.")
    if defence is Defence.DEFLECT:
        return lightsaber.deflect_pool(table, actor, attack)
    if defence is Defence.LIGHTSABER_PARRY:
        return lightsaber.parry_pool(table, actor, attack, by_sense=by_sense)
    blade = None
    if defence is Defence.MELEE_PARRY:
        blade = in_hand(table, actor, WeaponKind.MELEE)
        if not blade:
            raise Refusal(f"{actor.name} has no melee weapon to parry with.")
        specialisation = actor.sheet.specialisation_for(defence.label, blade)
    draft = skill_draft(table, who, defence.label, specialisation, kind="defence")
    return pool_for(table, draft.facing(attack).given(parries_with=blade))


class React(Action, frozen=True):
    """A reaction declared before any attack asks for it."""

    kind = "react"
    correctable = ("options",)
    takes_force_point = True
    for_players = True

    defence: Defence = Defence.DODGE
    cost: Cost = "added"
    specialisation: Name = ""  # of dodge or brawling parry, at a table that allows them
    options: Ticked = {}

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        open_to_them = offers(table, actor.id, tuple(Defence), tuple(_COSTS))
        for each in open_to_them:
            label = f"{each.defence.label.capitalize()} {each.pool.size}{_COSTS[each.cost]}"
            yield Button(label, cls(actor.id, each.defence, each.cost))
        for defence in (Defence.DODGE, Defence.BRAWLING_PARRY):
            for skill in actor.sheet.skills:
                if skill.specialisation and skill.name == defence.value:
                    yield Button(skill.title.capitalize(), cls(actor.id, defence, specialisation=skill.specialisation))

    def check_in_time(self, rolled: Iterable[tuple[str, RollKind]]) -> None:
        if any(kind == "attack" for _, kind in rolled):
            raise Refusal("Too late: a reaction is declared before the attack is rolled.")

    def check(self, step: Resolution) -> None:
        step.named(self.who)
        self._offer(step.trial() if self.options else step)

    def resolve(self, step: Resolution) -> None:
        react(step, self.who, self._offer(step))

    def _offer(self, step: Resolution) -> Offer:
        skill, specialisation = split_skill(f"{self.defence.label}: {self.specialisation}")
        if reason := barred(step.switches, skill, specialisation):
            raise Refusal(reason)
        if self.options:
            tick_outside_a_turn(step, facing(step.table, self.who, self.defence, None), self.options)
        return offer(step.table, self.who, self.defence, self.cost, specialisation=specialisation)
