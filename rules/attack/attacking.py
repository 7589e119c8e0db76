"""The attack: one shot, a spray, a squad's volley, combined fire, or a blast."""

import math
from itertools import cycle
from typing import Any

from rules.attack.blasts import aim_point, throw_blast
from rules.attack.combined import combine, commanded
from rules.attack.defending import defend
from rules.attack.exchange import exchange, fire_at_a_risk
from rules.attack.firing import tell_as_one
from rules.attack.mounts import man_the_gun
from rules.attack.order import Order
from rules.attack.quick_draw import check_quick_draw, commit, quick_draw
from rules.attack.sheltering import bring_in_a_door, has_a_line, line_up_among_walls
from rules.attack.shot import Shot
from rules.attack.spray import no_spray, spray_group
from rules.attack.targeting import check_exposed, check_target, check_way_out
from rules.attack.ticks import confirm_for_a_shot, tick_for_an_attack
from rules.attack.volleys import fire_all
from rules.attack.weapons import armament, spend_ammunition
from rules.base.refusal import Refusal
from rules.core.hands import THROWN
from rules.core.holds import held_by, hold_on
from rules.core.initiative import reveal
from rules.core.martial_arts import use_technique
from rules.core.obstacles import check_the_way
from rules.core.reach import check_reach, reaches_by_the_force
from rules.core.skill_pools import rollable
from rules.core.turns import acting_squad, in_passes, may_act, on_turn, take_action
from rules.engine.permission import permit
from rules.engine.resolution import Resolution
from rules.state.brawling import TECHNIQUES
from rules.state.sheet import Weapon


class Attack(Order, frozen=True):
    kind = "attack"
    takes_force_point = True
    correctable = (
        "targets",
        "weapon",
        "cover",
        "through",
        "called",
        "called_for",
        "brawl",
        "from_behind",
        "quick_draw",
        "band",
        "arc",
        "actions",
        "metres",
        "difficulty",
        "movement",
        "target_number",
        "modifier",
        "damage_modifier",
        "control",
        "label",
        "stun",
        "in_armour",
        "reaches_crew",
        "ignore_walls",
        "options",
    )

    def check(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        if not step.fight.running:
            raise Refusal("The fight is not under way.")
        on_turn(step, self.who)
        if self.all_shots and in_passes(step.table):
            raise Refusal("At this table, turns go in passes: one action at a time.")
        # The rest of a squad can fire though its first member may not.
        if self.mode != "squad":
            permit(step.table, may_act(step, self.who), "attack")

    def plan(self, step: Resolution) -> list[Shot]:
        """Pay for the attack and line up its shots. No die is thrown, so a preview can call this after `check`."""
        shots = self._line_up(step)
        for shot in shots:
            rollable(step.actor(shot.attacker), shot.pool)
        return shots

    def _line_up(self, step: Resolution) -> list[Shot]:
        actor = step.actor(self.who)
        if self.mode == "squad" and actor.sheet.craft:
            # The rest of a flight can fire though its leader's gun or controls are out.
            owner, weapon = actor, actor.weapon(self.weapon)
        else:
            owner, weapon = armament(step.table, self.who, self.weapon)
        targets = list(dict.fromkeys(self.targets))
        for target in targets:
            bring_in_a_door(step, self.who, target)
            check_target(step, self.who, target, by_mount=bool(owner.sheet.craft))
            if not weapon.zones:
                check_exposed(step, target)
            if not (weapon.ranged or reaches_by_the_force(step.table, self.who, target, weapon)):
                check_reach(step, self.who, target, "melee")
        if self.mode in ("squad", "combined") and not step.inputs.by_gm:
            raise Refusal("The GM orders fire by several at once.")
        if self.quick_draw:
            check_quick_draw(step.table, self, weapon)
        if weapon.zones:
            return [self._plan_blast(step, targets)]
        if not targets:
            raise Refusal("Choose a target.")
        if self.mode == "spray":
            return self._plan_spray(step, weapon, targets)
        if self.mode == "squad":
            return self._plan_volley(step, weapon, targets)
        if len(targets) > 1:
            raise Refusal("Choose one target.")
        if self.mode == "combined":
            shots = [self._pay(step, who, own, targets)[0] for who, own in self._armed(step, weapon).items()]
            return [combine(step, self, shots)]
        if self.quick_draw:
            return [commit(step, self.but(actions=1)._pay(step, self.who, weapon, targets)[0], self.quick_draw)]
        shots = self._pay(step, self.who, weapon, targets)
        if self.brawl in TECHNIQUES:
            use_technique(step, self.who, self.brawl)
        return shots

    def resolve(self, step: Resolution) -> None:
        starts = [len(step.story)]
        self._attack(step)
        while self.all_shots and (again := self._again(step)):
            starts.append(len(step.story))
            again._attack(step)
        if len(starts) > 1:
            tell_as_one(step, starts)

    def _again(self, step: Resolution) -> "Attack | None":
        """The same attack on those still standing, if the turn has an action left and it could be made."""
        standing = tuple(who for who in self.targets if not step.table.fallen(who))
        has_a_hold = self.brawl == "grapple" and held_by(step.table, self.who)
        if not standing or has_a_hold or step.table.turn(self.who).ended:
            return None
        again, trial = self.but(targets=standing), step.trial()
        try:
            again.check(trial)
            shots = again.plan(trial)
        except Refusal:
            return None
        # Grenades are few and catch friends too, so each takes a tap of its own.
        return None if shots[0].weapon.zones else again

    def _attack(self, step: Resolution) -> None:
        start, was_on_stun = len(step.story), step.table.turn(self.who).on_stun
        shots = self.plan(step)
        if shots[0].weapon.zones:
            throw_blast(step, self, shots[0])
        elif shots[0].speed:
            quick_draw(step, self, shots[0])
        elif self.mode in ("single", "combined") and len(shots) == 1:
            shot = commanded(step, self, shots[0])
            if not exchange(step, self, shot, _plan_an_answer):
                defend(step, [shot])
                fire_at_a_risk(step, shot)
        else:
            fire_all(step, self, shots)
        if shots[0].weapon.stun_setting and (self.stun or was_on_stun):
            _add_to_lead(step, start, "Set to stun." if self.stun else "Set to kill.")

    def _pay(self, step: Resolution, who: str, weapon: Weapon, targets: list[str]) -> list[Shot]:
        stance = step.fight.combatants[who]
        permit(step.table, step.actor(who), "attack")
        costs = tick_for_an_attack(step, self, who, weapon)
        take_action(step, who, self.actions, cost=1 + costs.actions, any_order=who != self.who)
        targets = targets * (1 + costs.extra_attacks)
        owner = armament(step.table, who, weapon.id)[0]
        man_the_gun(step, who, weapon)
        spend_ammunition(step, owner.id, weapon, max(len(targets), costs.shots))
        for giveaway in (who, owner.id):
            reveal(step, giveaway)
        if weapon.stun_setting:
            step.set_turn(who, on_stun=self.stun)
        if not weapon.zones:
            control = step.actor(who).habits.control if self.control is None else self.control
            habits = {"band": self.band or "", "cover": self.cover, "mode": self.mode, "control": control}
            step.set_habits(who, weapon=weapon.id, targets=self.targets, **habits)
            step.set_combatant(who, has_attacked=True)
        order = self.but(control=step.actor(who).habits.control) if self.control is None else self
        shots = [line_up_among_walls(step, order, who, target, weapon, stance) for target in targets]
        if weapon.id == THROWN:
            step.set_combatant(who, improvised=None)
        for shot in shots if self.options else ():
            confirm_for_a_shot(step.table, self, shot, stance.aimed_rounds)
        return shots

    def _plan_blast(self, step: Resolution, targets: list[str]) -> Shot:
        if self.mode != "single":
            raise Refusal("A blast is thrown by one attacker at a time.")
        order, here, aim = self.but(cover=0, movement=0), step.table.position(self.who), aim_point(step.table, self)
        if not (aim or targets):
            raise Refusal("Choose who the blast is aimed at.")
        if here and aim and self.band is None and self.distance is None:
            order = order.but(metres=math.dist(here, aim))
        owner, weapon = armament(step.table, self.who, self.weapon)
        if not self.ignore_walls:
            check_the_way(step, here, aim, weapon.name)
        if not owner.sheet.craft and (self.x is not None or not targets):
            check_way_out(step.table, self.who)
        return order._pay(step, self.who, weapon, targets[:1] or [self.who])[0].but(dice=())

    def _plan_spray(self, step: Resolution, weapon: Weapon, targets: list[str]) -> list[Shot]:
        if reason := no_spray(step.table, weapon):
            raise Refusal(reason)
        return self._pay(step, self.who, weapon, spray_group(step, self, targets))

    def _armed(self, step: Resolution, weapon: Weapon) -> dict[str, Weapon]:
        """Everyone who joins in, each with their own weapon of that name. Picked members may bring another gun."""
        armed = {}
        for who in dict.fromkeys((self.who, *self.members)) if self.members else acting_squad(step.table, self.who):
            actor = step.in_encounter(who)
            own = [each for each in actor.weapons if each.name == weapon.name]
            if who == self.who:
                own = [weapon]
            elif self.members:
                own += [each for each in actor.weapons if each.ranged == weapon.ranged and not each.zones]
                if not own:
                    raise Refusal(f"{actor.name} has no weapon to join in with.")
            # One who is held keeps their turn, to break free.
            if own and who not in self.targets and (who == self.who or self.members or not hold_on(actor)):
                armed[who] = own[0]
        # Those with a wall in their way keep their turn too, to move.
        clear = {who: own for who, own in armed.items() if self.members or self._in_line(step, who)}
        if armed and not clear:
            raise Refusal("None of them has a clear line. Move them, or tick “Ignore the walls” under Cover.")
        return clear

    def _in_line(self, step: Resolution, who: str) -> bool:
        return any(has_a_line(step.table, self, who, target) for target in self.targets)

    def _plan_volley(self, step: Resolution, weapon: Weapon, targets: list[str]) -> list[Shot]:
        """A member who cannot fire holds, and the others go on."""
        shots: list[Shot] = []
        refusals, at = [], cycle(targets)
        for who, own in self._armed(step, weapon).items():
            before = step.table
            try:
                in_line = (target for target in at if has_a_line(step.table, self, who, target))
                theirs = self._pay(step, who, own, [next(in_line if self._in_line(step, who) else at)])
                rollable(step.actor(who), theirs[0].pool)
                shots += theirs
            except Refusal as refusal:
                step.table = before
                step.set_turn(who, ended=True)
                refusals.append(refusal)
        if not shots:
            raise refusals[0]
        if refusals:
            step.note(f"{len(refusals)} could not fire")
        return shots


def _plan_an_answer(step: Resolution, fields: dict[str, Any]) -> Shot:
    answer = Attack(**fields)
    answer.check(step)
    return answer.plan(step)[0]


def _add_to_lead(step: Resolution, start: int, sentence: str) -> None:
    lead = next((at for at in range(start, len(step.story)) if step.story[at].lead), start)
    step.story[lead] = step.story[lead].but(text=f"{step.story[lead].text} {sentence}")
