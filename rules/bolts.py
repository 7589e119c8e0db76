"""Sending on a bolt that a lightsaber has deflected."""

from rules import lightsaber
from rules.codes import ZERO
from rules.damage import Blow
from rules.defending import defend
from rules.dice import Pool
from rules.firing import fire
from rules.initiative import reveal
from rules.linking import linked_figures
from rules.play import Action, Play
from rules.pools import rollable, skill_pool
from rules.ranges import Band, reach
from rules.refusal import Refusal
from rules.sheet import Weapon
from rules.shots import Shot, check_exposed, check_target, scale_gap
from rules.turns import able
from rules.values import Metres


class GuideBolt(Action, frozen=True):
    """It is one more action, in or out of turn. With no target, the bolt is let go."""

    kind = "guide"
    for_players = True
    moves_on = True

    target: str = ""
    band: Band | None = None
    metres: Metres | None = None

    def resolve(self, play: Play) -> None:
        actor, turn = able(play, self.who), play.table.turn(self.who)
        if not turn.bolt:
            raise Refusal(f"{actor.name} has no deflected bolt to guide.")
        if not self.target:
            play.set_turn(self.who, bolt=None)
            play.tell(f"{actor.name} lets the bolt go.", about=[self.who], folded=True)
            return
        if turn.committed == "a full reaction":
            raise Refusal(f"{actor.name}'s full reaction is the round's only action.")
        check_target(play, self.who, self.target)
        check_exposed(play, self.target)
        play.set_turn(self.who, bolt=None, added=turn.added + 1)
        reveal(play, self.who)
        shot = self._line_up(play, turn.bolt)
        defend(play, [shot])
        fire(play, shot)

    def _line_up(self, play: Play, bolt: Weapon) -> Shot:
        table, actor = play.table, play.actor(self.who)
        mapped = table.distance(self.who, self.target)
        far = reach(table.switches.but(sniping=False), bolt, band=self.band, typed=self.metres, mapped=mapped)
        larger = scale_gap(actor, bolt, play.actor(self.target))
        pool = rollable(actor, skill_pool(table, self.who, lightsaber.guiding_skill(table), purpose="attack"))
        damage = Pool.of(f"guided {bolt.name} bolt", linked_figures(bolt)[1], wild=table.switches.wild_damage)
        damage = damage.plus("scale", max(-larger, ZERO))
        return Shot(
            attacker=self.who,
            target=self.target,
            weapon=bolt,
            pool=pool.plus("scale", max(larger, ZERO)),
            blow=Blow(damage, energy=True, stun=bolt.stun, ion=bolt.ion, outsized=max(larger, ZERO)),
            base=(far.name, table.switches.difficulty(far.level)),
            dice=(("scale", -larger),) if larger < ZERO else (),
            reach=far,
        )
