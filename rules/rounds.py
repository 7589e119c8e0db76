"""Starting a fight, moving from round to round, and ending it."""

from rules.clock import pass_round
from rules.condition import Condition
from rules.fight import Fight, Turn
from rules.initiative import roll_initiative, rollers
from rules.play import Action, Play
from rules.refusal import Refusal
from rules.table import Table
from rules.turns import due
from rules.values import counted


def round_rolls_on(table: Table) -> bool:
    """The next round can start by itself: everyone has acted, the fight is open, and no bolt waits to be guided."""
    fight = table.fight
    if not fight or fight.phase != "acting" or due(table):
        return False
    bolts = any(place.turn.bolt and table.actors[who].player for who, place in fight.combatants.items())
    return len(rollers(table)) > 1 and not bolts


class OpenEncounter(Action, frozen=True):
    """Put an encounter on everyone's screen. One left in mid-fight goes on where it stopped."""

    kind = "open-encounter"
    moves_on = True

    def resolve(self, play: Play) -> None:
        if play.table.encounter == play.fight.id:
            raise Refusal("That encounter is on the table already.")
        play.set_table(encounter=play.fight.id)
        play.tell(f"{play.fight.name} is on the table.", secret=play.fight.phase == "prepared")


class CloseEncounter(Action, frozen=True):
    kind = "close-encounter"
    moves_on = True

    def resolve(self, play: Play) -> None:
        play.tell(f"{play.fight.name} is put away.", secret=True)
        play.set_table(encounter="")


class StartFight(Action, frozen=True):
    kind = "start"
    moves_on = True

    def resolve(self, play: Play) -> None:
        fight = play.fight
        if fight.phase != "prepared":
            raise Refusal("This fight has started already.")
        if not fight.combatants:
            raise Refusal("Add some combatants first.")
        play.set_table(encounter=fight.id)
        play.set_fight(phase="choosing", round=1, opening=fight.combatants)
        for who in fight.combatants:
            # The last fight's cover is not here, and its chip is folded out of sight.
            if play.actor(who).habits.cover:
                play.set_habits(who, cover=0)
        play.tell(f"{fight.name} begins.")
        roll_initiative(play)


class NextRound(Action, frozen=True):
    kind = "next-round"
    moves_on = True

    def resolve(self, play: Play) -> None:
        _end_round(play)
        play.set_fight(round=play.fight.round + 1)
        roll_initiative(play)


class EndFight(Action, frozen=True):
    kind = "end-fight"
    moves_on = True

    def resolve(self, play: Play) -> None:
        fight = play.fight
        # A round in which nobody did anything never happened, and costs the dying no roll.
        rounds = max(fight.round - fight.nobody_has_acted, 1)
        _end_round(play, time_passes=not fight.nobody_has_acted)
        play.set_fight(phase="ended", round=rounds)
        play.tell(f"{fight.name} ends after {counted(rounds, 'round')}.", lead=True)


class ResetFight(Action, frozen=True):
    """Back to how it was prepared. Its own extras are made whole; the campaign's cast keep their wounds."""

    kind = "reset"
    moves_on = True

    def resolve(self, play: Play) -> None:
        fight = play.fight
        if fight.phase == "prepared":
            raise Refusal("This fight has not started.")
        combatants = {who: place for who, place in fight.opening.items() if who in play.table.actors}
        combatants = {who: p if p.aboard in combatants else p.but(aboard="") for who, p in combatants.items()}
        play.set_table(fight=Fight(fight.id, fight.name, fight.sides, combatants, mapped=fight.mapped))
        for who in combatants:
            if play.actor(who).extra:
                play.set_actor(who, condition=Condition(), archived=False)
        play.tell(f"{fight.name} is reset.")


def _end_round(play: Play, *, time_passes: bool = True) -> None:
    fight = play.fight
    if not fight.running:
        raise Refusal("The fight is not under way.")
    if time_passes:
        pass_round(play)
    fresh = {
        who: place.but(turn=Turn(), surprised=False)
        if place.turn.committed == "aiming"
        else place.but(turn=Turn(), surprised=False, aiming_at="", aimed_rounds=0)
        for who, place in play.fight.combatants.items()
    }
    play.set_fight(combatants=fresh, interrupt="", pass_number=1, order=())
