"""The GM's last word: setting any value that play keeps."""

from typing import Annotated, Any, Literal

import msgspec

from rules.actor import Actor, StandingOrder
from rules.clock import move_clock, span, time_of_day
from rules.codes import ZERO, DieCode
from rules.condition import DAY, HOUR, MINUTE, ROUND, Condition, Effect, Hull, Wear, Wound
from rules.craft import figures
from rules.fight import MOST_ACTIONS, Defence, Reaction
from rules.force_effects import add_effect
from rules.initiative import join_order, leave_order
from rules.play import Action, Play
from rules.refusal import Refusal
from rules.roster import add_side
from rules.switches import PRESETS, Switches
from rules.values import Count, Name, decode, encode
from rules.wounds import set_wound, wake

Few = Annotated[int, msgspec.Meta(ge=0, le=MOST_ACTIONS)]


class Setting(Action, frozen=True):
    """An action whose fields are all optional, and which says what it was given."""

    def given(self, *fields: str) -> dict[str, Any]:
        return {field: value for field in fields if (value := getattr(self, field)) is not None}

    def summary(self, actor: Actor) -> str:
        words = []
        for field in self.__struct_fields__:
            value, name = getattr(self, field), field.replace("_", " ")
            if field in ("who", "squad") or value is None or value == {}:
                continue
            if isinstance(value, bool):
                words.append(name if value else f"not {name}")
            elif isinstance(value, dict):
                words.append(f"{name} set")
            else:
                words.append(f"{name}: {getattr(value, 'label', value) if value != '' else 'no'}")
        if not words:
            raise Refusal(f"Nothing about {actor.name} was changed.")
        return ", ".join(words)


class SetOrders(Setting, frozen=True):
    """How a character is played, which is their player's to say."""

    kind = "orders"
    for_players = True
    gm_fields = ("squad",)

    standing_order: StandingOrder | None = None
    own_dice: bool | None = None
    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.named(self.who)
        if self.own_dice and actor.player and not play.table.real_dice:
            raise Refusal("The GM has turned real dice off for players.")
        for who in _with_squad(play, self.who, self.squad):
            play.set_actor(who, **self.given("standing_order", "own_dice"))
        play.tell(f"{actor.name}: {self.summary(actor)}.", secret=True, folded=True)


class Mark(Setting, frozen=True):
    """Anything about a place in the encounter."""

    kind = "mark"

    hidden: bool | None = None
    surprised: bool | None = None
    prone: bool | None = None
    braced: bool | None = None
    full_cover: bool | None = None
    out: Literal["no", "down", "fled"] | None = None
    side: Name | None = None
    aimed_rounds: Few | None = None
    declared: Few | None = None
    taken: Few | None = None
    reactions: dict[Defence, Count] = {}  # 0 takes one away
    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.in_encounter(self.who)
        members, summary = _with_squad(play, self.who, self.squad), self.summary(actor)
        name = play.fight.combatants[self.who].squad if len(members) > 1 else actor.name
        for who in members:
            play.set_combatant(
                who, **self.given("hidden", "surprised", "prone", "braced", "full_cover", "aimed_rounds")
            )
            if self.out:
                play.set_combatant(who, out="" if self.out == "no" else self.out)
            if self.side is not None:
                add_side(play, self.side)
                leave_order(play, who)
                play.set_combatant(who, side=self.side, **({} if self.squad else {"squad": ""}))
            join_order(play, who)
            self._set_turn(play, who)
        text = f"{name}: revealed." if summary == "not hidden" else f"{name}: {summary.replace('out: ', '')} (GM)."
        play.tell(text, about=members, secret=not play.fight.running)

    def _set_turn(self, play: Play, who: str) -> None:
        if changes := self.given("declared", "taken"):
            turn = play.table.turn(who).but(**changes)
            if turn.taken > turn.declared:
                raise Refusal("More actions cannot be taken than were declared.")
            play.set_turn(who, **changes, ended=0 < turn.declared == turn.taken)
        for defence, total in self.reactions.items():
            made = dict(play.table.turn(who).reactions)
            mode = play.switches.dodge if defence in (Defence.DODGE, Defence.EVADE) else play.switches.parry
            made[defence] = made.get(defence, Reaction(0, mode == "add")).but(total=total)
            play.set_turn(who, reactions={name: reaction for name, reaction in made.items() if reaction.total})


class Override(Setting, frozen=True):
    """Anything about a character's condition."""

    kind = "override"

    wound: Wound | None = None
    untreated: Few | None = None
    stuns: Few | None = None
    unconscious_rounds: Annotated[int, msgspec.Meta(ge=0, le=99_999)] | None = None
    stable: bool | None = None
    shut_down: bool | None = None
    out_at: Wound | None = None
    character_points: Count | None = None
    force_points: Count | None = None
    dark_side_points: Count | None = None
    medpacs: Count | None = None
    armour: dict[str, Wear] = {}
    ammunition: dict[str, Annotated[int, msgspec.Meta(ge=0, le=9999)]] = {}
    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.named(self.who)
        summary = self.summary(actor)
        for who in _with_squad(play, self.who, self.squad):
            play.set_actor(who, **self.given("out_at", "character_points", "force_points", "dark_side_points"))
            self._set_body(play, who)
        self._set_gear(play, play.actor(self.who))
        seen = self.given("wound", "stuns", "unconscious_rounds", "stable", "shut_down")
        private = not actor.player and len(seen) < summary.count(",") + 1
        play.tell(f"{actor.name}: {summary.replace('wound: ', '')} (GM).", about=[self.who], secret=private)

    def _set_body(self, play: Play, who: str) -> None:
        if self.wound is not None:
            if play.actor(who).sheet.craft:
                raise Refusal("A craft takes hull damage, not wounds.")
            set_wound(play, who, self.wound)
            if not self.wound:
                play.set_condition(who, stuns=(), bacta_until=None)
        play.set_condition(who, **self.given("untreated", "shut_down"))
        if self.unconscious_rounds:
            play.set_condition(who, wakes_at=play.clock + self.unconscious_rounds * ROUND)
        elif self.unconscious_rounds == 0 and play.actor(who).condition.wakes_at is not None:
            wake(play, who, play.clock)
        if self.stuns is not None:
            play.set_condition(who, stuns=(play.clock,) * self.stuns)
        if self.stable is not None:
            play.set_condition(who, stable_until=play.clock + HOUR * self.stable)

    def _set_gear(self, play: Play, actor: Actor) -> None:
        condition = actor.condition
        if not self.armour.keys() <= {piece.id for piece in actor.sheet.armour}:
            raise Refusal(f"{actor.name} has no such armour.")
        spent = {key: (actor.weapon(key).ammunition or 0) - left for key, left in self.ammunition.items()}
        play.set_condition(
            actor.id,
            armour={key: wear for key, wear in (condition.armour | self.armour).items() if wear},
            spent={key: shots for key, shots in (condition.spent | spent).items() if shots},
            medpacs_used=condition.medpacs_used if self.medpacs is None else actor.sheet.medpacs - self.medpacs,
        )


class OverrideCraft(Setting, frozen=True):
    kind = "override-craft"

    wear: Wear | None = None
    shields_lost: DieCode | None = None
    maneuver_lost: DieCode | None = None
    speed_lost: Few | None = None
    ionization: Few | None = None
    frozen: bool | None = None
    controls_dead: bool | None = None
    mounts: dict[str, Literal["working", "disabled", "destroyed"]] = {}
    as_new: bool | None = None

    def resolve(self, play: Play) -> None:
        craft = play.named(self.who)
        figures(craft)
        hull = (Hull() if self.as_new else craft.condition.hull).but(
            **self.given("wear", "speed_lost", "controls_dead")
        )
        hull = hull.but(**{k: abs(code.in_pips) for k, code in self.given("shields_lost", "maneuver_lost").items()})
        if self.shields_lost is not None:
            hull = hull.but(shields_blown=0)
        if self.ionization is not None:
            hull = hull.but(ions=(play.clock,) * self.ionization)
        if self.frozen is not None:
            hull = hull.but(frozen_until=(play.clock + 3 * ROUND) * self.frozen)
        if self.wear is not None and self.wear < Wear.SEVERELY_DAMAGED:
            hull = hull.but(doom="", doom_at=0, adrift=False)
        for key, state in self.mounts.items():
            craft.weapon(key)
            for fate in ("disabled", "destroyed"):
                others = tuple(other for other in getattr(hull, fate) if other != key)
                hull = hull.but(**{fate: (*others, key) if state == fate else others})
        play.set_actor(self.who, condition=Condition() if self.as_new else craft.condition.but(hull=hull))
        play.tell(f"{craft.name}: {self.summary(craft).replace('wear: ', '')} (GM).", about=[self.who])


class AddEffect(Action, frozen=True):
    kind = "effect"

    name: Name = ""
    code: DieCode = ZERO
    on: Name = ""
    amount: Annotated[int, msgspec.Meta(ge=1, le=9999)] = 1
    unit: Literal["rounds", "minutes", "hours", "days"] = "rounds"
    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.named(self.who)
        if not self.name.strip():
            raise Refusal("Give the effect a name.")
        seconds = self.amount * {"rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}[self.unit]
        on = tuple(filter(None, (word.strip().replace("defense", "defence") for word in self.on.lower().split(","))))
        for who in _with_squad(play, self.who, self.squad):
            add_effect(play, who, Effect(self.name.strip(), code=self.code, on=on, until=play.clock + seconds))
        play.tell(f"{actor.name}: {self.name} {self.code.signed}, for {span(seconds)}.", about=[self.who])


class EndEffect(Action, frozen=True):
    kind = "end-effect"

    name: Name = ""

    def resolve(self, play: Play) -> None:
        actor = play.named(self.who)
        left = tuple(effect for effect in actor.condition.effects if effect.name != self.name)
        if left == actor.condition.effects:
            raise Refusal(f"{actor.name} is under no such effect.")
        play.set_condition(self.who, effects=left)
        play.tell(f"{actor.name}: {self.name} ends.", about=[self.who])


class SetClock(Action, frozen=True):
    """Jump forward to a day and time, with no healing or death rolls on the way."""

    kind = "clock"

    day: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 1
    hour: Annotated[int, msgspec.Meta(ge=0, le=23)] = 0
    minute: Annotated[int, msgspec.Meta(ge=0, le=59)] = 0

    def resolve(self, play: Play) -> None:
        to = (self.day - 1) * DAY + self.hour * HOUR + self.minute * MINUTE
        if to <= play.clock:
            raise Refusal(f"The clock only goes forward, and it is {time_of_day(play.clock)}. Undo takes time back.")
        for who, actor in play.table.actors.items():
            if actor.condition.wound is Wound.MORTALLY_WOUNDED:
                play.set_condition(who, stable_until=max(actor.condition.stable_until, to))
        play.tell(f"It is now {time_of_day(to)}.", lead=True)
        move_clock(play, to)


class SetRules(Action, frozen=True):
    kind = "rules"

    preset: Name = ""
    switches: dict[str, Any] = {}

    def resolve(self, play: Play) -> None:
        if self.preset and self.preset not in PRESETS:
            raise Refusal(f"There is no preset called “{self.preset}”.")
        before = encode(play.switches)
        if unknown := self.switches.keys() - before.keys():
            raise Refusal(f"There is no switch called “{min(unknown)[:40]}”.")
        try:
            switches = decode((encode(PRESETS[self.preset]) if self.preset else before) | self.switches, Switches)
        except msgspec.ValidationError as error:
            raise Refusal(str(error).partition(" - at")[0]) from None
        changed = [name.replace("_", " ") for name, value in encode(switches).items() if value != before[name]]
        play.set_table(switches=switches)
        play.tell(
            f"The rules are now the {self.preset} preset."
            if self.preset
            else f"Rules changed: {', '.join(changed) or 'none'}."
        )


def _with_squad(play: Play, who: str, squad: bool) -> list[str]:
    place = play.fight.combatants.get(who) if squad and play.table.fight else None
    return play.fight.members(place.squad) if place and place.squad else [who]
