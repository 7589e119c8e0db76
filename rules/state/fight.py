"""One encounter: who is in it, where they are, and what they have done this round."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal

import msgspec

from rules.base.values import Labelled, Value
from rules.state.areas import Area
from rules.state.brawling import Improvised
from rules.state.flight import Flight
from rules.state.health import Condition
from rules.state.motion import Chase, Motion, Terrain
from rules.state.scenery import Fog, Picture
from rules.state.sheet import Armour, Item, Weapon
from rules.state.walls import Door

Point = tuple[float, float]
Station = Literal["pilot", "gunner", "shields", "passenger"]
Cover = Literal[0, 1, 2, 4, 99]  # dice on the target number
FULL_COVER = 99
NO_SIDE = ""  # an object's

MOST_COMBATANTS = 300
MOST_SIDES = 8
MOST_ACTIONS = 10


class Defence(Labelled, StrEnum):
    DODGE = "dodge"
    MELEE_PARRY = "melee parry"
    BRAWLING_PARRY = "brawling parry"
    LIGHTSABER_PARRY = "lightsaber parry"
    DEFLECT = "deflect"
    EVADE = "evade"


class Reaction(Value, frozen=True):
    total: int
    added: bool
    only_in_pass: int = 0
    tested: bool = False  # an attack has been rolled against it, so it can take no more points
    edge: int = 0  # the pips that it gained or lost for meeting an attack that only a house rule lets it
    stopped: int = 0  # attacks, where a house rule has it stop so many


class Turn(Value, frozen=True):
    declared: int = 0
    taken: int = 0
    added: int = 0  # reactions on top of what was declared
    passes: int = 0
    ended: bool = False
    haste: int = 0
    reactions: dict[Defence, Reaction] = {}
    committed: str = ""  # "aiming", "all-out", "a full reaction" or "a quick draw": the round's only action
    moved: float = 0
    wounded: bool = False
    rolled: bool = False
    spent_points: bool = False
    bolt: Weapon | None = None  # deflected, and waiting to be guided
    begun: bool = False
    on_stun: bool = False  # how their last shot was set, which the next one starts from
    bolt_from: str = ""  # who fired it, and from what range
    bolt_range: str = ""
    stations: tuple[str, ...] = ()  # of a craft: its sensors, shields or mounts that have had their one roll
    ticked: dict[str, int] = {}  # options that last the round, with their amounts

    @property
    def untouched(self) -> bool:
        return not (self.declared or self.added or self.reactions)

    @property
    def leaves_no_reaction(self) -> bool:
        return self.wounded or self.committed in ("a full reaction", "all-out", "a quick draw")


class Combatant(Value, frozen=True):
    side: str
    joined: int
    squad: str = ""
    hidden: bool = False
    surprised: bool = False
    out: Literal["", "down", "fled"] = ""
    prone: bool = False
    braced: bool = False
    cover: Cover = 0  # against every attack, until they move
    aiming_at: str = ""
    aimed_rounds: int = 0
    position: Point | None = None
    aboard: str = ""
    station: Station = "passenger"
    turn: Turn = Turn()
    # In this fight. Choices remembered from an earlier one are not offered again.
    has_declared: bool = False
    has_attacked: bool = False
    initiative: int | None = None  # their own total, where it is not rolled by side
    late: Literal["", "joined", "revealed"] = ""  # they have yet to be given their true place in the order
    holding: bool = False  # their turn, until they cut in
    follows: str = ""  # whoever they once interrupted, and now act after
    ambushed: bool = False  # while surprised they act last, and being attacked does not end it
    crouching: bool = False
    behind: str = ""  # the object that gives them their cover
    dropped: tuple[str, ...] = ()  # weapons knocked out of their hands
    improvised: Improvised | None = None
    motion: Motion = Motion()
    flight: Flight = Flight()
    unseen: bool = False  # under the fog, or out of the party's sight. It counts as hidden
    lost: bool = False  # players have seen them in this fight, and lost sight of them in the fog
    spotted: Point | None = None  # where they gave themselves away. The fog does not hide them until they leave it

    @property
    def full_cover(self) -> bool:
        return self.cover == FULL_COVER


class Blast(Value, frozen=True):
    centre: Point
    radii: tuple[float, ...]
    round: int = 0


class AsPrepared(Value, frozen=True):
    """What play can change about an extra, as it was when the fight started."""

    character_points: int = 0
    force_points: int = 0
    dark_side_points: int = 0
    condition: Condition = Condition()


class Pockets(Value, frozen=True):
    """What an extra carried before anything changed hands. The fields are a sheet's."""

    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    items: tuple[Item, ...] = ()
    credits: int = 0
    medpacs: int = 0


class Fight(Value, frozen=True):
    id: str = ""
    name: str = ""
    sides: tuple[str, ...] = ()
    combatants: dict[str, Combatant] = {}
    phase: Literal["prepared", "choosing", "acting", "ended"] = "prepared"
    round: int = 0
    pass_number: int = 1
    initiative: dict[str, int] = {}
    chooser: str = ""
    chose: Literal["", "first", "last"] = ""
    side_order: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    kept_by: str = ""  # how this order was settled, if it holds for the rest of the fight
    interrupt: str = ""  # whoever the GM has let act out of order
    mapped: bool = False
    sides_seen: tuple[str, ...] = ()  # in the order in which players first saw them
    blast: Blast | None = None  # the last one, for the map to draw
    opening: dict[str, Combatant] = {}  # as it was prepared, for a reset
    extras: dict[str, AsPrepared] | None = None  # those who had anything to restore; None if it was not recorded
    terrain: Terrain | None = None  # with none, moving needs no speed and no roll
    opening_terrain: Terrain | None = None
    areas: dict[str, Area] = {}
    opening_areas: dict[str, Area] = {}
    doors: dict[str, Door] = {}  # by their walls' keys: those that are no longer as they were drawn
    picture: Picture | None = None
    fog: Fog = Fog()
    pockets: dict[str, Pockets] = {}  # for a reset, of the extras whose things have changed since the start

    @property
    def chase(self) -> Chase | None:
        return self.terrain.chase if self.terrain else None

    @property
    def running(self) -> bool:
        return self.phase in ("choosing", "acting")

    @property
    def nobody_has_acted(self) -> bool:
        return not any(combatant.turn.taken for combatant in self.combatants.values())

    def as_prepared(self, extra: str) -> dict[str, Any]:
        """The fields that make an extra what they were."""
        if self.extras is None:
            return {"condition": Condition()}
        return msgspec.structs.asdict(self.extras.get(extra, AsPrepared()))

    def as_joined(self, group: Iterable[str] | None = None) -> list[str]:
        """Everyone, or only these, in the order in which they joined."""
        return sorted(self.combatants if group is None else group, key=lambda who: self.combatants[who].joined)

    def members(self, squad: str) -> list[str]:
        return self.as_joined(who for who, combatant in self.combatants.items() if squad and combatant.squad == squad)

    def crew(self, craft: str) -> list[str]:
        return self.as_joined(who for who, combatant in self.combatants.items() if combatant.aboard == craft)
