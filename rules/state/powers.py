"""What a Force power is on paper."""

from enum import StrEnum

from rules.base.codes import ZERO, DieCode
from rules.base.values import Labelled, Value


class Special(Labelled, StrEnum):
    """The powers that have a `Working`, and so do more than roll and add dice."""

    CONTROL_PAIN = "control pain"
    LIFE_DETECTION = "life detection"
    LIGHTSABER_COMBAT = "lightsaber combat"
    REMAIN_CONSCIOUS = "remain conscious"
    RESIST_STUN = "resist stun"
    CONCENTRATION = "concentration"
    ENHANCE_ATTRIBUTE = "enhance attribute"
    ACCELERATE_HEALING = "accelerate healing"
    DANGER_SENSE = "danger sense"
    FORCE_LIGHTNING = "force lightning"
    FORCE_PUSH = "force push"
    ABSORB_ENERGY = "absorb energy"
    REDIRECT_ENERGY = "redirect energy"
    BURST_OF_SPEED = "burst of speed"
    CONTROL_DISEASE = "control disease"
    DETOXIFY_POISON = "detoxify poison"
    DETOXIFY_ANOTHER = "detoxify another"
    EMPTINESS = "emptiness"
    RAGE = "rage"
    HIBERNATION_TRANCE = "hibernation trance"
    FORCE_OF_WILL = "force of will"
    REDUCE_INJURY = "reduce injury"
    REMOVE_FATIGUE = "remove fatigue"
    INSTINCTIVE_COURSE = "instinctive course"
    LIFE_SENSE = "life sense"
    RECEPTIVE_TELEPATHY = "receptive telepathy"
    FARSEEING = "farseeing"
    INJURE_OR_KILL = "injure or kill"
    TELEKINETIC_KILL = "telekinetic kill"
    INFLICT_PAIN = "inflict pain"
    KINETIC_COMBAT = "kinetic combat"
    PROJECTED_FIGHTING = "projected fighting"
    HEAL_ANOTHER = "heal another"
    CONTROL_BREATHING = "control breathing"
    FORCE_JUMP = "force jump"
    WAKE_ANOTHER = "wake another"
    TRANSFER_FORCE = "transfer force"
    DIM_SENSES = "dim senses"
    GREATER_SHIELD = "greater shield"
    BATTLE_MEDITATION = "battle meditation"
    CONTROL_MIND = "control mind"


class Check(Value, frozen=True):
    """One of a power's rolls: against one of its levels, or against the target's control or `opposed` attribute.

    With both, it is opposed only if the target resists.
    """

    skill: str
    levels: tuple[int, ...] = ()
    opposed: str = ""
    relationship: bool = False
    proximity: bool = False


class Power(Value, frozen=True):
    id: str
    name: str
    checks: tuple[Check, ...]
    special: Special | None = None
    on_others: bool = False
    by_wound: bool = False  # the levels are for stunned or wounded, incapacitated, and mortal
    grades: tuple[str, ...] = ()  # otherwise, what each level stands for
    step: int = 0  # added to the difficulty for each `step_name`
    step_name: str = ""
    kept_up: bool = False
    dark_side: bool = False
    effect_code: DieCode = ZERO
    effect_flat: int = 0
    effect_on: tuple[str, ...] = ()
    effect_rounds: int = 0
    puts_on: str = ""  # the key of a condition, through which it can do all that a rule can
    notes: str = ""
