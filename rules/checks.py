"""Skill rolls that are not attacks."""

from rules.codes import ONE_DIE, ZERO, DieCode
from rules.craft import with_handling
from rules.play import Action, Play
from rules.pools import roll_skill, skill_pool
from rules.reactions import piloting_pool
from rules.refusal import Refusal
from rules.shots import Many
from rules.skills import barred, split_skill
from rules.story import Result
from rules.turns import Actions, able, take_action
from rules.values import Count, Name


def verdict(total: int, against: int | None) -> Result:
    if against is None:
        return Result()
    return Result("Success", "ok") if total >= against else Result("Failure", "hurt")


class RollSkill(Action, frozen=True):
    """Any skill or attribute. It pays this round's penalties, and spends an action only if asked to."""

    kind = "roll"
    for_players = True
    gm_fields = ("modifier", "label", "in_armour")

    skill: Name = ""
    against: Count | None = None
    as_action: bool = False
    actions: Actions = 1
    modifier: DieCode = ZERO
    label: Name = ""
    in_armour: bool = False

    def resolve(self, play: Play) -> None:
        actor = take_action(play, self.who, self.actions) if self.as_action else able(play, self.who)
        skill, specialisation = split_skill(self.skill)
        if not skill:
            raise Refusal("Choose a skill.")
        if reason := barred(play.switches, skill, specialisation):
            raise Refusal(reason)
        pool = skill_pool(play.table, self.who, skill, specialisation, in_armour=self.in_armour)
        craft, place = play.table.craft_of(self.who), play.table.combatant(self.who)
        at_helm = craft is actor or (place and place.station == "pilot")
        if craft and craft.sheet.craft and craft.sheet.craft.piloting == skill and at_helm:
            pool = with_handling(play.table, craft, piloting_pool(play.table, self.who))
        total = roll_skill(play, self.who, skill, pool.plus(self.label or "GM", self.modifier), self.against)
        against = "" if self.against is None else f" against {self.against}"
        play.tell(f"{actor.name} rolls {pool.parts[0].reason}: {total}{against}.", verdict(total, self.against))


class GroupRoll(Action, frozen=True):
    """“Everyone roll search”: the players' characters, unless others are named."""

    kind = "group-roll"

    skill: Name = "search"
    against: Count | None = None
    members: Many = ()

    def resolve(self, play: Play) -> None:
        party = (actor for actor in play.table.actors.values() if actor.player and not actor.sheet.craft)
        chosen = [play.named(who) for who in dict.fromkeys(self.members)] or sorted(party, key=lambda a: a.name)
        skill, specialisation = split_skill(self.skill)
        rollers = [
            actor.id
            for actor in chosen
            if not (actor.archived or play.table.helpless(actor.id))
            and skill_pool(play.table, actor.id, skill, specialisation).code >= ONE_DIE
        ]
        if not rollers:
            raise Refusal(f"Nobody can roll {self.skill or 'that'}.")
        play.tell(f"Everyone rolls {self.skill}.", lead=True)
        play.together(rollers, lambda who: RollSkill(who, self.skill, self.against).resolve(play))
