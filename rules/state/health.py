"""What has happened to a character or craft. It outlasts the fight, and is timed by the campaign's clock."""

from enum import IntEnum, StrEnum

from rules.base.codes import ZERO, DieCode
from rules.base.durations import MINUTE, ROUND
from rules.base.values import Labelled, Value

STUN_COSTS_FOR = 2 * ROUND
STUN_COUNTS_FOR = 30 * MINUTE
ION_LASTS = 2 * ROUND


class Wound(Labelled, IntEnum):
    HEALTHY = 0
    WOUNDED = 1
    WOUNDED_TWICE = 2
    INCAPACITATED = 3
    MORTALLY_WOUNDED = 4
    KILLED = 5


class Wear(Labelled, IntEnum):
    """Damage to armour or a hull."""

    UNDAMAGED = 0
    LIGHTLY_DAMAGED = 1
    HEAVILY_DAMAGED = 2
    SEVERELY_DAMAGED = 3
    DESTROYED = 4


class Boon(StrEnum):
    """What an effect does besides adding dice."""

    NONE = ""
    FORCE_POINT = "force point"
    PAIN_CONTROLLED = "pain controlled"
    CONSCIOUS = "conscious"
    RESISTS_STUN = "resists stun"
    SENSES_DANGER = "senses danger"
    SABER_LINK = "saber link"
    HEALS_FAST = "heals fast"


class Effect(Value, frozen=True):
    name: str
    boon: Boon = Boon.NONE
    code: DieCode = ZERO
    flat: int = 0
    on: tuple[str, ...] = ()  # none: every skill roll
    starts: int = 0
    until: int | None = None
    once: bool = False  # gone after one skill roll
    kept_by: str = ""  # it ends when this Force user drops the power
    upkeep: int = 0  # actions that it costs each round


class Failure(Value, frozen=True):
    power: str
    target: str
    at: int


class Hull(Value, frozen=True):
    wear: Wear = Wear.UNDAMAGED
    shields_blown: int = 0  # in pips, as are the other losses and the arcs
    shields_lost: int = 0
    maneuver_lost: int = 0
    speed_lost: int = 0
    arcs: dict[str, int] = {}  # none: everything is on the front
    ions: tuple[int, ...] = ()
    frozen_until: int = 0
    controls_dead: bool = False
    adrift: bool = False
    disabled: tuple[str, ...] = ()
    destroyed: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    doom: str = ""
    doom_at: int = 0

    def ionization(self, clock: int) -> int:
        return sum(clock < at + ION_LASTS for at in self.ions)


class Condition(Value, frozen=True):
    wound: Wound = Wound.HEALTHY
    wound_since: int = 0  # when the level last changed, or the death rolls start counting again
    untreated: int = 0
    stuns: tuple[int, ...] = ()
    wakes_at: int | None = None
    shut_down: bool = False
    stable_until: int = 0
    last_gasp: bool = False  # a Force user may still try to stay on their feet...
    fell_at: int = 0  # ...until the end of the round after this time
    medpacs_taken: tuple[int, ...] = ()
    resting_since: int = 0
    bacta_until: int | None = None
    armour: dict[str, Wear] = {}
    spent: dict[str, int] = {}  # shots and grenades, by weapon
    medpacs_used: int = 0
    effects: tuple[Effect, ...] = ()
    failures: tuple[Failure, ...] = ()
    hull: Hull = Hull()

    def stuns_costing(self, clock: int) -> int:
        return sum(clock < at + STUN_COSTS_FOR for at in self.stuns)

    def stuns_counted(self, clock: int) -> int:
        return sum(clock < at + STUN_COUNTS_FOR for at in self.stuns)

    def effects_at(self, clock: int) -> list[Effect]:
        return [e for e in self.effects if e.starts <= clock and (e.until is None or clock < e.until)]

    def has(self, boon: Boon, clock: int) -> bool:
        return bool(self.effects) and any(effect.boon is boon for effect in self.effects_at(clock))
