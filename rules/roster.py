"""Who is in an encounter, in which squad, and where on the map."""

from rules.fight import MOST_COMBATANTS, MOST_SIDES, Combatant, Point
from rules.initiative import join_order, leave_order
from rules.play import Action, Play
from rules.refusal import Refusal
from rules.shots import Many
from rules.values import Coordinate, Name, listed

_SIDES_APART = 20
_TOKENS_APART = 2.5
_TOKENS_IN_A_FILE = 8
_CRAFT_STRETCH = 30  # when nobody is on foot


def add_side(play: Play, side: str) -> None:
    if not side.strip():
        raise Refusal("Choose a side.")
    if side not in play.fight.sides:
        if len(play.fight.sides) >= MOST_SIDES:
            raise Refusal(f"An encounter holds at most {MOST_SIDES} sides.")
        play.set_fight(sides=(*play.fight.sides, side))


def with_squad(play: Play, who: str, squad: bool) -> list[str]:
    place = play.fight.combatants.get(who) if squad and play.table.fight else None
    return play.fight.members(place.squad) if place and place.squad else [who]


class Join(Action, frozen=True):
    """Copies of a template arrive archived, so that undoing this archives them again."""

    kind = "join"

    actors: Many = ()
    side: Name = ""
    squad: Name = ""
    hidden: bool = False
    surprised: bool = False

    def resolve(self, play: Play) -> None:
        if not self.actors:
            raise Refusal("Choose who joins.")
        if len(play.fight.combatants) + len(self.actors) > MOST_COMBATANTS:
            raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.")
        add_side(play, self.side)
        last = max((place.joined for place in play.fight.combatants.values()), default=0)
        for joined, who in enumerate(self.actors, last + 1):
            actor = play.named(who)
            if who in play.fight.combatants:
                raise Refusal(f"{actor.name} is in this encounter already.")
            place = Combatant(self.side, joined, self.squad, self.hidden, self.surprised)
            play.set_fight(combatants=play.fight.combatants | {who: place})
            play.set_actor(who, archived=False)
            join_order(play, who)
        _lay_out(play)
        names = [play.actor(who).name for who in self.actors]
        who = f"{self.squad} ({len(names)})" if self.squad else listed(names)
        play.tell(f"Joining {self.side}: {who}.", about=self.actors, secret=not play.fight.running)


class Remove(Action, frozen=True):
    kind = "remove"

    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.in_encounter(self.who)
        squad = play.fight.combatants[self.who].squad if self.squad else ""
        leaving = play.fight.members(squad) or [self.who]
        play.tell(f"Leaving the encounter: {squad or actor.name}.", about=leaving, secret=not play.fight.running)
        for who in leaving:
            for crew in play.fight.crew(who):
                play.set_combatant(crew, aboard="", station="passenger", position=play.table.position(who))
            leave_order(play, who)
        play.set_fight(combatants={who: p for who, p in play.fight.combatants.items() if who not in leaving})


class FormSquad(Action, frozen=True):
    """Split these off under a new name, or, with no name, have each act alone."""

    kind = "squad"

    members: Many = ()
    name: Name = ""

    def resolve(self, play: Play) -> None:
        names = [play.in_encounter(who).name for who in self.members]
        if not names:
            raise Refusal("Choose the members first.")
        together = (*self.members, *play.fight.members(self.name.strip()))
        if self.name.strip() and len({play.fight.combatants[who].side for who in together}) > 1:
            raise Refusal("A squad's members must be on one side.")
        for who in self.members:
            play.set_combatant(who, squad=self.name.strip())
        play.tell(f"{listed(names)}: {f'now {self.name}' if self.name else 'no squad'}.", secret=True)


class ShowMap(Action, frozen=True):
    kind = "map"

    shown: bool = True

    def resolve(self, play: Play) -> None:
        play.set_fight(mapped=self.shown)
        _lay_out(play)
        play.tell("The map is in play." if self.shown else "The map is put away.", secret=True)


class Place(Action, frozen=True):
    """The GM moves a token, or a squad by one of its tokens, at no cost. With no point, it leaves the map."""

    kind = "place"

    x: Coordinate | None = None
    y: Coordinate | None = None
    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.in_encounter(self.who)
        place = play.fight.combatants[self.who]
        to = (self.x, self.y) if self.x is not None and self.y is not None else None
        if self.squad and to and place.position:
            across, down = to[0] - place.position[0], to[1] - place.position[1]
            for who in play.fight.members(place.squad):
                if at := play.fight.combatants[who].position:
                    play.set_combatant(who, position=(round(at[0] + across, 2), round(at[1] + down, 2)))
        play.set_combatant(self.who, position=to)
        play.tell(f"{actor.name} is moved on the map.", secret=True, folded=True)


def _lay_out(play: Play) -> None:
    """Give a place to everyone without one: each side in files, facing the next."""
    if not play.fight.mapped:
        return
    combatants = play.fight.combatants
    taken = {place.position for place in combatants.values()}
    all_craft = all(play.actor(who).sheet.craft or place.aboard for who, place in combatants.items())
    stretch = _CRAFT_STRETCH if all_craft else 1
    for who in sorted(combatants, key=lambda who: combatants[who].joined):
        if combatants[who].position is None:
            side = play.fight.sides.index(combatants[who].side)
            spots = (_spot(side, number, stretch) for number in range(MOST_COMBATANTS + 1))
            spot = next(spot for spot in spots if spot not in taken)
            taken.add(spot)
            play.set_combatant(who, position=spot)


def _spot(side: int, number: int, stretch: int) -> Point:
    file, place = divmod(number, _TOKENS_IN_A_FILE)
    outwards = (place + 1) // 2 * (-1 if place % 2 else 1)
    across = side * _SIDES_APART + file * _TOKENS_APART * (1 if side else -1)
    return across * stretch, outwards * _TOKENS_APART * stretch
