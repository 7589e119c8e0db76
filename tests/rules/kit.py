"""The weapons, armour and powers that the rules' tests hand out."""

from rules.base.codes import DieCode
from rules.base.levels import Level
from rules.state.powers import Check, Power, Special
from rules.state.sheet import Armour, Weapon, WeaponKind

D = DieCode.parse
VE, E, M, DIFFICULT, VD, HEROIC = Level

RIFLE = Weapon("rifle", "Rifle", D("5D"), ranges=(30, 100, 300), stun_setting=True, ammunition=3)
PISTOL = Weapon("pistol", "Pistol", D("3D+1"), ranges=(10, 30, 120))
REPEATER = Weapon("repeater", "Repeater", D("5D"), ranges=(50, 120, 300), repeating=True, ammunition=4)
SLUGTHROWER = Weapon("slugthrower", "Slugthrower", D("4D"), skill="firearms", energy=False)
ION_GUN = Weapon("ion", "Ion gun", D("4D"), ion=True)
BLADE = Weapon(
    "blade", "Vibroblade", D("1D"), WeaponKind.MELEE, "melee combat", adds_strength=True, difficulty=M, energy=False
)
STAFF = BLADE.but(id="staff", name="Staff", difficulty=E, blunt=True)
SABER = Weapon("saber", "Lightsaber", D("5D"), WeaponKind.LIGHTSABER, "lightsaber", difficulty=DIFFICULT)
GRENADE = Weapon(
    "grenade",
    "Grenade",
    D("5D"),
    WeaponKind.GRENADE,
    "grenade",
    ranges=(7, 20, 40),
    zones=((2, D("5D")), (4, D("4D")), (6, D("3D")), (10, D("2D"))),
    energy=False,
    accuracy=False,
    ammunition=2,
)
LASER = Weapon(
    "laser", "Laser cannon", D("4D"), skill="starship gunnery", fire_control=D("2D"), arc="front", accuracy=False
)
ION_CANNON = LASER.but(id="ion", name="Ion cannon", ion=True)

PLATE = Armour("plate", "Plate", physical=D("2D"), energy=D("1D"), penalty=D("1D"))

CONTROL_PAIN = Power(
    "pain", "Control Pain", (Check("control", (VE, E, DIFFICULT)),), Special.CONTROL_PAIN, by_wound=True, kept_up=True
)
ANOTHERS_PAIN = CONTROL_PAIN.but(
    id="another",
    name="Control Another's Pain",
    checks=(Check("control", (VE,), relationship=True), Check("alter", (E, M, DIFFICULT))),
    on_others=True,
)
LIFE_DETECTION = Power(
    "life", "Life Detection", (Check("sense", (VE, M), relationship=True),), Special.LIFE_DETECTION, on_others=True
)
SABER_COMBAT = Power(
    "saber",
    "Lightsaber Combat",
    (Check("control", (M,)), Check("sense", (E,))),
    Special.LIGHTSABER_COMBAT,
    kept_up=True,
)
REMAIN_CONSCIOUS = Power(
    "conscious", "Remain Conscious", (Check("control", (E, M, DIFFICULT)),), Special.REMAIN_CONSCIOUS, by_wound=True
)
RESIST_STUN = Power("resist", "Resist Stun", (Check("control", (M,)),), Special.RESIST_STUN, kept_up=True)
CONCENTRATION = Power(
    "focus",
    "Concentration",
    (Check("control", (E, DIFFICULT, VD)),),
    Special.CONCENTRATION,
    effect_code=D("4D"),
    effect_rounds=1,
)
ENHANCE = Power("enhance", "Enhance Attribute", (Check("control", (M,)),), Special.ENHANCE_ATTRIBUTE)
ACCELERATE = Power(
    "heal", "Accelerate Healing", (Check("control", (E, M, DIFFICULT)),), Special.ACCELERATE_HEALING, by_wound=True
)
COMBAT_SENSE = Power(
    "combat",
    "Combat Sense",
    (Check("sense", (M,)),),
    step=3,
    step_name="foe past the first",
    effect_flat=2,
    effect_on=("attack", "defence"),
    effect_rounds=10,
)
DANGER_SENSE = Power("danger", "Danger Sense", (Check("sense", (M,)),), Special.DANGER_SENSE, kept_up=True)
TELEKINESIS = Power("lift", "Telekinesis", (Check("alter", tuple(Level), proximity=True),), kept_up=True)
PUSH = Power("push", "Force Push", (Check("alter", opposed="strength"),), on_others=True, step=3, step_name="5 m")
LIGHTNING = Power(
    "lightning",
    "Force Lightning",
    (Check("control", (DIFFICULT,), proximity=True), Check("alter", opposed="perception")),
    Special.FORCE_LIGHTNING,
    on_others=True,
    dark_side=True,
)
NUDGE = Power("nudge", "Nudge", (Check("alter", (E,)),), on_others=True)
