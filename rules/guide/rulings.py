"""Our reading of the rules wherever the sources are silent or disagree, and the switches under which each one holds."""

from typing import NamedTuple

from rules.base.switches import Switches
from rules.state.rule import Rule, clauses_of


class Ruling(NamedTuple):
    text: str
    when: dict[str, str | bool]  # switches, and the value that each must have
    block: str = ""  # it is shown only to tables with a house rule that uses this

    def applies(self, switches: Switches) -> bool:
        return all(getattr(switches, name) == value for name, value in self.when.items())


def _ruling(text: str, **when: str | bool) -> Ruling:
    return Ruling(text, when)


def _of_block(block: str, *texts: str) -> tuple[Ruling, ...]:
    return tuple(Ruling(text, {}, block) for text in texts)


RULINGS: dict[str, tuple[Ruling, ...]] = {
    "Dice": (
        _ruling("Three pips always make a die, both ways: 3D+2 and 1D+2 come to 5D+1, and 5D less a pip is 4D+2."),
        _ruling("A difficulty level's number is the top of its band, unless the campaign sets its own."),
        _ruling(
            "After a wild 1 the wild die is thrown once more, and not added. A second 1 is a critical complication; "
            "anything else is a possible one, which the GM may ignore. Play does not wait for either.",
            wild_one="drop",
        ),
        _ruling(
            "Damage, resistance and natural healing have no wild die. Brawling, lifting and Strength checks keep it.",
            wild_damage=False,
        ),
        _ruling("Dice that are nobody's skill (cover, scatter, minutes, tables, death rolls) have no wild die."),
        _ruling("If a roll entered as a bare total later gains dice, they are thrown on top. Each die lost costs 3."),
    ),
    "Character Points and Force Points": (
        _ruling(
            "Initiative and natural healing take up to 2 Character Points, as a skill does. A death roll takes none."
        ),
        _ruling("Initiative does not count as the round's first roll, so a Force Point can be declared after it."),
        _ruling("A weapon's maximum damage is applied first; a Force Point then adds the wielder's Strength again."),
        _ruling("A Force Point also doubles Strength against damage, and the control dice added to a lightsaber."),
        _ruling("Outside a fight, a Force Point covers the next skill roll or power, however much later."),
    ),
    "Initiative and turns": (
        _ruling("Tied initiative is thrown again. Sides other than the winner go in the order of their rolls."),
        _ruling("Of two with equal Perception, the higher Dexterity goes first, and then whoever joined first."),
        _ruling("A side with nobody able to act does not roll initiative."),
        _ruling("The order holds for the whole round. A newcomer acts last on their side."),
        _ruling(
            "Someone hidden rolls no initiative and is not in the order. The GM can have them act between any two "
            "turns, and attacking reveals them. Whoever is aboard a hidden craft is hidden with it."
        ),
        _ruling("A character takes all their actions in one turn, and a turn once begun is finished.", turns="whole"),
        _ruling(
            "Each level of haste costs its 1D, even a level that armour cancels.", haste=True, armour_penalty="listed"
        ),
        _ruling("A skill rolled outside the turn pays the round's penalties, but spends no action."),
        _ruling("If the winner of initiative leaves or falls before choosing, the next of their side chooses."),
    ),
    "Moving": (
        _ruling("Up to half your Move in a round is free, on your turn. One action covers up to four times your Move."),
        _ruling("Dropping prone and bracing can be done at any time. Moving or standing up ends a brace."),
        _ruling("The prone cannot move."),
        _ruling("Any cover that lying down gives is for the GM to add.", posture=False),
        _ruling("Drawing a weapon is an action, but an attack does not check for it: the table keeps track."),
        _ruling(
            "On the map, a blow, a medpac, a repair, a touch or boarding reaches 4 m, and more from or to a craft, by "
            "its size. A player must move closer first; the GM is only warned."
        ),
        _ruling("On the map, a Move with no point goes towards the nearest foe in sight, or away from them."),
        _ruling("A Space unit is 100 m on the map. A craft with both a Move and a Space speed uses Space."),
        _ruling("A token that the GM drags more than 2 m in a fight loses its cover and its brace."),
    ),
    "Terrain and chases": (
        _ruling("Where the GM has set a terrain, moving is done at a speed, once a round, in place of the plain move."),
        _ruling("Whoever makes no move in a round covers no ground, and slows as fast as they can."),
        _ruling("A cautious move can be of any length. At any other speed you cover at least half its distance."),
        _ruling(
            "A manoeuvre adds the least that the book allows, unless the GM gives a number. It forces a roll, as a ram "
            "does: at the terrain's level, or a level easier if you go cautiously."
        ),
        _ruling("A spinning craft can neither move nor evade. Someone on foot who has no actions has no reactions."),
        _ruling(
            "A collision ends the move a quarter of the way, and stops the mover. It is physical, not blunt, and "
            "ignores shields. The terrain is on the mover's own scale; another craft takes the same dice."
        ),
        _ruling(
            "A ram is a second action on the movement roll, so it cannot be made all-out. It must beat the move's "
            "number by 10 and reach any evasion. Neither craft loses speed by it."
        ),
        _ruling(
            "A chase is a gap, which each move changes and which sets weapon range. It ends at 0, or at a gap that the "
            "GM names, as the round ends. A pursuer who draws level first keeps up with the rest of their move."
        ),
        _ruling("If the GM names no gap, the quarry gets away once it gains two all-out moves of the fastest pursuer."),
        _ruling(
            "A craft with frozen controls that has not moved does so as the round ends, as one more action of its "
            "pilot's."
        ),
        _ruling("Whoever must rest after a long haul can only go cautiously on a terrain, and can start no new haul."),
    ),
    "Reactions": (
        _ruling(
            "A reaction made before anything else has no penalty, but costs 1D on what follows.",
            first_reaction_costs=True,
        ),
        _ruling("Each reaction skill is rolled once, and that roll stands for as long as it lasts."),
        _ruling("Only one reaction meets an attack. If two hold, the better one does."),
        _ruling("While a reaction holds, you are asked about another kind only if it would clearly do better."),
        _ruling("Standing against one attack does not stop you reacting to the next."),
        _ruling("A reaction already rolled outlasts a wound, but after a wound you make no new one that round."),
        _ruling("Character Points go on a reaction before the attack is rolled, not after."),
        _ruling("You choose once against a whole volley. If you were surprised, you choose after its first shot."),
        _ruling("A melee parry uses the weapon that you last drew or attacked with, or else the first on your sheet."),
        _ruling(
            "A dodge or brawling parry specialisation counts only when you name it as you declare the reaction.",
            barred_specialisations=False,
        ),
    ),
    "Attacks": (
        _ruling(
            "An aim is lost in any round that is not spent aiming at the same target. It helps ranged attacks only."
        ),
        _ruling(
            "Accuracy is capped at the damage code before sniping, scale, control dice or a Force Point. In melee "
            "that code includes Strength, and each of its dice allows 3 points.",
            accuracy=True,
        ),
        _ruling("Accuracy can take damage past a weapon's maximum.", accuracy=True),
        _ruling(
            "The GM can turn accuracy off for any weapon. It starts off for blasts and linked mounts.", accuracy=True
        ),
        _ruling("Only the first hit of a burst gains from accuracy.", repeating_fire=True, accuracy=True),
        _ruling(
            "A spray takes in every visible enemy who fits the group and is not down or in full cover. An ally in "
            "the arc earns a warning, and is not hit.",
            repeating_fire=True,
        ),
        _ruling("A spray cannot be a sniper's shot.", repeating_fire=True, sniping=True),
        _ruling("The sniping multiple is the distance over the weapon's maximum range, rounded up.", sniping=True),
        _ruling("A sniper's two rounds of aiming give the usual +1D.", sniping=True),
        _ruling(
            "Combined fire reads the table's row at or below the number taking part, and adds it to both "
            "attack and damage.",
            combined="table",
        ),
        _ruling(
            "Combined fire's pips are split evenly unless the GM says otherwise; an odd one goes to the attack.",
            combined="pips",
        ),
        _ruling("If a command roll fails, the best of the group fires with no bonus, and all have spent the action."),
        _ruling(
            "A squad picks its targets before it fires, so shots at someone who has just been finished are wasted."
        ),
        _ruling("Only blasters go uncounted. A craft's missiles and torpedoes are not reloaded in flight."),
        _ruling("Sniping is done from the ground, never from a craft.", sniping=True),
        _ruling("Repeating weapons keep their +1D and their extra hits in combined fire.", repeating_fire=True),
    ),
    "Brawls": (
        _ruling(
            "A grapple is brawling at +10. A damage result of stunned or worse holds the target and does no harm; "
            "that fists are blunt does not count."
        ),
        _ruling("A squeeze is an action, once in each round after the grapple's. It is as blunt as a fist."),
        _ruling("Breaking free uses the better of Strength and lifting on each side, and a tie goes to the held."),
        _ruling(
            "You hold one person at a time, and must let go to move. A hold ends if the holder falls or is held, or "
            "if the two are parted."
        ),
        _ruling("A knock-down is brawling at +10. It does no damage, and leaves the target prone."),
        _ruling(
            "A shot called to disarm, to break a weapon or to do 1D more damage adds at least 1D to the target "
            "number. Disarming does no damage, and picking the weapon up is an action."
        ),
        _ruling("The weapon in someone's hand is the one that they last drew or used, or else the first on the sheet."),
        _ruling(
            "Snatching something up is an action. It is blunt: STR+1 and Easy for a bottle, STR+1D and Moderate for a "
            "chair, STR+2D and Difficult for a table. Once thrown, dropped or damaged, it is gone."
        ),
        _ruling("The prone are as easy to hit in melee as at short range.", posture=True),
        _ruling(
            "Crouching is free. You cannot move while you crouch, and straightening up is an action.", posture=True
        ),
        _ruling("An attack from behind on someone blind takes 4D off its target number only once.", posture=True),
        _ruling("A lightsaber's parry gains nothing against the unarmed.", uneven_parries=True),
        _ruling(
            "A slip goes by the lightsaber's own difficulty, whatever the parry, and deals the blade's damage with no "
            "control dice. An attack that hits is no slip.",
            lightsaber_slip=True,
        ),
        _ruling(
            "Armour covers the whole body unless its sheet says otherwise, or its name says that it is a helmet or a "
            "vest. The heart is in the torso.",
            hit_locations=True,
        ),
        _ruling(
            "In a quick draw a tie is simultaneous, and a stun costs 3D in all. A dodge is cancelled for that shot "
            "alone. An NPC who is not asked splits their dice evenly, and one who always stands does not draw."
        ),
        _ruling(
            "A martial artist's techniques are the first that they use, unless the GM has listed them. A roll below "
            "the technique's level misses. Stun and wound need no damage roll, and a throw deals 3D with no Strength.",
            barred_specialisations=False,
        ),
        _ruling(
            "The free attack after a failed kick is made at once, with the melee weapon in hand or with fists.",
            barred_specialisations=False,
        ),
    ),
    "Objects": (
        _ruling(
            "Objects and weapons read the vehicle column, and their damage stacks as a craft's does. Blown shields, "
            "stun weapons and ion fire do nothing to them."
        ),
        _ruling("Getting behind an object is an action, and gives half cover. It lasts until you move, or it is gone."),
        _ruling(
            "A shot that goes through cover loses dice by the level that the cover has reached. It lands once, and "
            "gains nothing from accuracy or from being called."
        ),
        _ruling("A weapon or an object is repaired as armour is: Easy, Moderate or Difficult, by its damage."),
    ),
    "Blasts": (
        _ruling("Cover is no help against a blast, and the thrower and their friends are caught like anyone else."),
        _ruling("Someone caught only because a throw went wide may still dodge."),
        _ruling("With no map, the GM says who is near the aim point, and how close each is to a throw that goes wide."),
        _ruling("A blast strikes a craft, and not those aboard it."),
    ),
    "The map": (
        _ruling("A square is 1.5 m. A target is 1 m wide, and an attacker leans half a metre for the best view."),
        _ruling("Walls give cover by the nearest quarter that they mask: 1D, 2D, 4D, and then no shot."),
        _ruling("Low cover masks half of someone within 2 m behind it, or three quarters if they are down low."),
        _ruling("The GM's shot through a wall takes 4D of cover. A player's own choice of cover can only add."),
        _ruling("A door opens for free from within 4 m, even out of turn. A hit on someone behind it must go through."),
        _ruling("A blast goes round no corner, and strikes the shut doors that it reaches, four at the most."),
        _ruling("A wall stops Force lightning and a push, but not a power that works inside its target."),
        _ruling("Whoever crosses an area takes what it does at once, and keeps what lingers."),
        _ruling("A foe never yet seen has no turn, and one lost from sight acts last. Darkness does not block sight."),
    ),
    "Damage and stuns": (
        _ruling("A damage roll of 0 does nothing, and a resistance roll of 0 counts as 1."),
        _ruling("The chart's “1D stun” is one stun, which costs 1D.", chart="ratio"),
        _ruling(
            "A stun weapon's victim is unconscious for as many full rounds as the damage beat their resistance by.",
            chart="ratio",
        ),
        _ruling(
            "On waking, you have one stun fewer than your Strength dice, in place of any that you had. They cost "
            "dice that round and the next, and count towards another knock-out.",
            waking_stuns=True,
        ),
        _ruling("If you are knocked out again before you wake, the later waking time holds."),
    ),
    "Armour": (
        _ruling(
            "Of several pieces, the best against the attack protects you and takes the damage. All penalties add up."
        ),
        _ruling("A creature's hide adds to armour, and is never damaged."),
        _ruling("Stun weapons do not damage armour."),
        _ruling(
            "A piece stays at the worst damage that it has taken, and keeps its penalty for as long as it is worn."
        ),
        _ruling(
            "Repairs to armour or a craft are Easy for light damage or blown shields, Moderate for heavy damage or "
            "dead controls, and Difficult for severe damage."
        ),
    ),
    "Vehicles and starships": (
        _ruling("Shields are all on the front arc until someone angles them. Lost dice come off the strongest arc."),
        _ruling("With nobody at the shields station, the pilot can angle them."),
        _ruling("Boarding, leaving and changing station each take an action, unless the GM waives it."),
        _ruling("A small target's scale dice are thrown as plain dice on top of its dodge or the difficulty."),
        _ruling("Controls freeze at once, so for the rest of that round as well as the next two."),
        _ruling("Dead controls allow nothing until they are repaired."),
        _ruling(
            "Ion fire gives a droid a stun for each 1D, and shuts it down on “controls dead” until a Moderate droid "
            "repair. It does not harm the living."
        ),
        _ruling("Stun weapons do not harm a craft."),
        _ruling("A die picks which working weapon is lost. A destroyed one is not brought back by a repair."),
        _ruling("A countdown to exploding or breaking up starts with the next round."),
        _ruling("Those aboard are harmed by the level that the craft has reached, not by the hit alone."),
        _ruling("Whoever is dead, down or gone holds no station. The crew of a craft that flees go with it."),
        _ruling(
            "A craft faces along its last move, or as the GM drags it. Arcs are 90°, and an edge belongs to the front "
            "or back. Turning on the spot takes the pilot an action. With no map, the GM says.",
            fire_arcs=True,
        ),
        _ruling("Shields can be angled on your turn, or as a reaction before an attack is rolled."),
        _ruling("A missile's difficulty goes by the target's latest move.", missiles=True),
        _ruling("Lowering or raising the particle shields is an action at the shields station."),
        _ruling(
            "A craft in a tractor beam cannot move or evade. From the next round it yields or rolls to break free as "
            "each round ends, and loses no speed level past the fourth. An Easy repair brings those back."
        ),
        _ruling(
            "Anyone aboard can work the sensors or plot a jump. A craft that is detected shows as a contact, and can "
            "be attacked once it is identified. With no map all are in range, and focus needs a contact."
        ),
        _ruling(
            "Astrogation is rolled as the countdown ends, against the ship's state then. With no jump, try again next "
            "round. You may add as many hours as the voyage takes. A new route takes 2 hours to plot, a slow "
            "hyperdrive doubles any plotting, and severe damage counts as heavy."
        ),
        _ruling("A fight ends when the last of the party jumps, even into a mishap."),
        _ruling("The guns of a battery always fire together, as a combined action."),
        _ruling("A crew is short when under half are aboard. Its penalty comes off every piloting roll's total."),
    ),
    "Healing": (
        _ruling(
            "Each hit or healing roll that worsens your wounds is one injury, and can be treated once.",
            one_medpac_per_injury=True,
        ),
        _ruling("The medpac used is the medic's, or else the patient's."),
        _ruling(
            "Stabilising uses a medpac, and is Moderate however many came before. A failed treatment that reaches "
            "Moderate stabilises too. When the hour is up, the death rolls count from one again."
        ),
        _ruling("Reviving clears stuns and wakes the patient, but the incapacitated must be healed first."),
        _ruling("Someone healed from mortally wounded to incapacitated is unconscious for 10D minutes."),
        _ruling("The dying make no death rolls in bacta, or while the GM lets them rest."),
        _ruling(
            "Droids make no death rolls, and only droid repair heals them, fully: Easy if wounded, Moderate if "
            "incapacitated, and Difficult if mortally wounded."
        ),
    ),
    "Opposed rolls": (
        _ruling("Resisting is no action, and pays for none. No result compels a player's character."),
        _ruling("A bare die code is rolled as it is typed, with no penalty. Points work on it as they do on a skill."),
        _ruling("When willpower resists persuasion, sincerity takes 5 off its roll and insincerity adds 5."),
        _ruling("A bargain won by less than 3 leaves the price as it was."),
        _ruling("In an ambush each searcher is surprised or not on their own. The best of a squad rolls for it."),
        _ruling("Those caught in an ambush act after everyone else, and cannot react until they have acted."),
        _ruling("A player's own sneak roll surprises someone only if the GM has hidden their character."),
        _ruling(
            "Those past a leader's command dice add nothing to a combined action. The limit holds only when a "
            "command roll is made.",
            command_by_margin=True,
        ),
    ),
    "The Force": (
        _ruling(
            "Failures of one power on one target add up, each for 24 hours, and a success clears none. Each is a "
            "level, or +5 on an opposed roll.",
            repeated_attempts=True,
        ),
        _ruling(
            "Resisting a power is not an action, and uses the better of control and the attribute. "
            "The helpless do not resist."
        ),
        _ruling("A dark power earns its Dark Side Point whether or not it works."),
        _ruling(
            "The incapacitated or dying may try Control Pain on themselves once, by the end of the round "
            "after the wound."
        ),
        _ruling(
            "Remain Conscious gets the same one try, also when stuns knock you out. "
            "Its action can be taken out of turn."
        ),
        _ruling("Control Pain lasts as many minutes as the control roll that activated it.", timed_control_pain=True),
        _ruling("While Control Pain lasts, nothing but a worse wound puts the patient out."),
        _ruling("While Resist Stun holds, a stun weapon's knock-out counts as one stun."),
        _ruling("Concentration's bonus goes to your next skill roll that round, even a reaction."),
        _ruling(
            "Enhance Attribute starts at once, and its rounds are counted from the next. "
            "Enhanced Strength adds to melee damage and resistance."
        ),
        _ruling("Only energy bolts can be deflected, and only the last one deflected can be guided."),
        _ruling("Sense dice add to deflecting, as they do to parrying.", always_on_lightsaber=False),
        _ruling(
            "Powers kept up are dropped when their user is down or gone, and before an hour or more passes. "
            "Hibernation Trance, Remove Fatigue and Control Breathing outlast the hour."
        ),
        _ruling("Accelerate Healing's two rolls come at the end of that day of rest, and can mend at once."),
        _ruling("A power taken slowly costs one action in each round, and all its dice are thrown in the last."),
        _ruling("A power that takes minutes needs the GM's leave in a fight. It does not move the clock."),
        _ruling(
            "Absorb/Dissipate Energy is offered once a bolt has hit, before its damage. It costs as a reaction, needs "
            "Moderate, and cancels damage below the roll for the round. Kept up, it stops only steady energy."
        ),
        _ruling("An attack's odds leave Absorb/Dissipate Energy out, and say “about”."),
        _ruling("Absorbed lightning can be redirected until the end of the next round, with the same dice."),
        _ruling("Injure/Kill, Telekinetic Kill and Inflict Pain do nothing if the alter roll loses."),
        _ruling("Reduce Injury and Transfer Force cost their Force Point whether or not they work."),
        _ruling("Rage is open to anyone with a Dark Side Point. Leaving it or Emptiness can be tried once a round."),
        _ruling("The rounds of Burst of Speed and Force Jump are counted from the next, as Enhance Attribute's are."),
        _ruling("Kinetic Combat lasts for the round in which it is used, and the next."),
        _ruling("Against several, Dim Another's Senses is resisted once, by the best of them."),
        _ruling("Battle Meditation reaches everyone in the fight, while its user is in plain sight."),
        _ruling("Detoxify Another's Poison wounds the patient if it fails."),
        _ruling("On the map, Force Push counts each whole 5 m to its target, unless a number is typed."),
        _ruling(
            "Force Push hurts only against a wall. One on the map deals its damage; otherwise the log says what a wall "
            "would deal, for the GM to apply."
        ),
        _ruling(
            "Tries on people with no sheet count as on one person, unless they are given names.", repeated_attempts=True
        ),
    ),
    "House rules on initiative, charts and wounds": (
        *_of_block(
            "initiative",
            "A squad has one place in the order. A side or crew rolls with its best at each skill.",
            "Where each rolls their own, whoever joins, is revealed or gets up rolls then, and goes after any tie. "
            "If that place has passed, they act next.",
            "A held turn is still one turn a round, and a wound costs it for that round. "
            "Nobody cuts in on someone who has just cut in.",
            "Only a turn's single attack on one target can be answered at once. On a tie, the attacker's lands first.",
        ),
        *_of_block(
            "chart",
            "A hit for which a chart has no column is read on the chart that was there before. "
            "So is damage with no attack roll, if the chart goes by the attack's margin.",
            "Where the attack's margin is read, the later hits of a burst have a margin of 0.",
        ),
        *_of_block(
            "track",
            "A result that the track has no level for is the next level worse. A change of track moves people to "
            "the worst level that is no worse than theirs, and kills nobody.",
            "The roll to act loses no dice to the wound. Reactions, and acting outside a fight, need no such roll.",
            "Against body points, a wound with no damage roll takes a quarter of them. Blunt weapons are like any "
            "other, and armour is not damaged. Each day's rest gives back a healing roll, and nobody gets worse.",
        ),
    ),
    "House rules on dice, formulas and numbers": (
        *_of_block(
            "dice",
            "Each wild 1 that is dropped takes one plain die with it, the highest first.",
            "A die capped below 6 is never thrown again. Dice bought with points follow no dice policy.",
            "Where pips are dropped, a roll is added up first, so three pips from several sources still make a die.",
        ),
        *_of_block(
            "formula",
            "A fixed roll counts every die in it, modifiers too, and rounds down. Points are thrown on top of it.",
            "A code that a rule puts in a skill's place is not the roller's own, so a Force Point does not double it.",
        ),
        *_of_block(
            "defence",
            "A defence that is always up loses dice to wounds and armour, but not to several actions. "
            "The surprised and the helpless have none, and neither has a skill below 1D.",
            "One roll of a defence meets every attack. Where it has fewer dice against some, each die counts 3.",
            "A full reaction lasts to the end of the round. Range does not adjust a dodge against a blast.",
        ),
        *_of_block(
            "option",
            "An option is ticked before the roll, and is paid for whether the roll succeeds or not.",
            "Each member of a squad pays for it, and so does each attack when several are made with one tap.",
            "A standing order never ticks one. What an option forbids, it cannot follow in the same round.",
        ),
        *_of_block(
            "spend",
            "A spend goes on a roll that could take a Character Point, and comes from points held before that roll.",
            "A roll that is thrown again keeps the dice that points had bought for it.",
        ),
        *_of_block("pool", "A new adventure is a new session too. A pool's new day begins at midnight."),
        *_of_block(
            "numbers",
            "Any Easy repair counts as light damage, a Moderate one as heavy, and a Difficult one as severe.",
            "What costs no action is still done on your turn, before your last action.",
        ),
    ),
    "Making a character": (
        _ruling("Skill dice can be split into pips. Specialisations are all different, and outside a skill's limit."),
        _ruling("A Force skill gives one pick of a power, and another for each pip above 1D."),
        _ruling("No droid is Force-sensitive. Each of a droid's attachments costs a die."),
    ),
    "Advancement and things": (
        _ruling("A week is 7 days. Points are paid as training begins, and all come back if it is given up."),
        _ruling("A skill counts as used once it is rolled in the open. A specialisation and its skill count apart."),
        _ruling("A rise that takes no training can be had while something else is being trained."),
        _ruling("A rise during an adventure needs the GM's word."),
        _ruling("A new specialisation starts from its skill. A code with no dice to count costs as if it had one."),
        _ruling("The roll against a species' maximum is plain dice. One more pick takes 5 days."),
        _ruling("Handing a thing over costs no action, but needs reach. In a fight, only the GM changes armour."),
        *_of_block(
            "advancement",
            "Where the Force is an attribute, a new Force skill costs a die of it, and the others rise by that die.",
        ),
    ),
    "The dark side": (
        _ruling("Only the players' characters turn, and the sixth point always turns them.", turning=True),
        _ruling("Calling on the dark side is no action, and takes no Character Points.", turning=True),
        _ruling("A die that the dark side takes from an attribute goes from its skills too.", turning=True),
        _ruling("Only the players' characters are lured.", lure=True),
        _ruling("Atonement takes 40 days or two adventures for a point, and a new point starts the count again."),
    ),
    "“I know a guy”": (
        _ruling("The one use in each adventure belongs to the whole party.", know_a_guy="party"),
        _ruling("A contact whom the GM declines does not spend the party's use.", know_a_guy="party"),
        _ruling(
            "Each player has one use, however many characters they play. A declined contact does not spend it.",
            know_a_guy="player",
        ),
    ),
}


def rulings_for(switches: Switches, house_rules: tuple[Rule, ...] = ()) -> list[tuple[str, list[str]]]:
    """Each topic that has any, with the rulings that hold at this table."""
    clauses = clauses_of(rule for rule in house_rules if not rule.off)

    def holds(ruling: Ruling) -> bool:
        in_use = not ruling.block or any(getattr(clause, ruling.block) for clause in clauses)
        return in_use and ruling.applies(switches)

    topics = [(topic, [ruling.text for ruling in each if holds(ruling)]) for topic, each in RULINGS.items()]
    return [(topic, texts) for topic, texts in topics if texts]
