"""The resolving of one action: the table as it changes, the dice, the questions, and the story so far."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rules.base.refusal import Refusal
from rules.base.switches import Switches
from rules.base.words import counted
from rules.dice.pools import Pool, RollKind
from rules.dice.throws import Dice, Throw, throw_pool
from rules.engine.careers import note_skills_used, note_what_was_doubled
from rules.engine.facts import Facts
from rules.engine.hooks import Event, happen
from rules.engine.inputs import Inputs, Tweak
from rules.engine.permission import forbidden, permit
from rules.engine.spending import spends_open, with_spends
from rules.engine.triggers import Firing, set_off, set_off_by_a_roll
from rules.state.actor import Actor
from rules.state.blocks.chart import Thresholds
from rules.state.fight import Defence, Fight
from rules.state.questions import Asked, Option, Question, Wanted
from rules.state.results import Result
from rules.state.story import Beat, Roll
from rules.state.table import Table

T = TypeVar("T")


class Resolution:
    """A working copy. The table that it was given is never changed, so a refusal or a question spends nothing."""

    def __init__(
        self, table: Table, inputs: Inputs, dice: Dice, *, replaying: bool = False, stopped_at: int | None = None
    ) -> None:
        self.table, self.inputs, self.dice, self.replaying = table, inputs, dice, replaying
        self.stopped_at, self.faces = stopped_at, dict(inputs.faces)
        self.story: list[Beat] = []
        self.rolled: list[tuple[str, RollKind]] = []  # whose, and of what kind, told or not
        self.asked: set[str] = set()  # the keys of the questions met so far
        self.depth = 0  # of hooks within hooks
        self.firings: list[Firing] = []  # triggers that wait for the beat to be told
        self.fired: set[tuple[str, str]] = set()  # those of the chain that is running, and whose they are
        # The table as it stood when everyone's state had last been told, and when a beat last named each of them.
        self.all_told = table
        self.told: dict[str, Table] = {}
        self._veils: list[tuple[str, str]] = []
        self._rolls: list[Roll] = []
        self._notes: list[str] = []
        self._ordinals: Counter[str] = Counter()

    @property
    def switches(self) -> Switches:
        return self.table.switches

    @property
    def clock(self) -> int:
        return self.table.clock

    @property
    def fight(self) -> Fight:
        if not self.table.fight:
            raise Refusal("There is no encounter on the table.")
        return self.table.fight

    def actor(self, who: str) -> Actor:
        return self.table.actors[who]

    def named(self, who: str) -> Actor:
        """Someone whom the sender named. To a player, the hidden and the missing are the same."""
        unseen = not self.inputs.by_gm and who != self.inputs.fields.get("who") and self.table.secret(who)
        if who not in self.table.actors or unseen:
            raise Refusal("Choose someone who is at the table." if who else "Choose who first.")
        return self.table.actors[who]

    def in_encounter(self, who: str) -> Actor:
        actor = self.named(who)
        if who not in self.fight.combatants:
            raise Refusal(f"{actor.name} is not in this encounter.")
        return actor

    def at_hand(self, who: str, other: str) -> Actor:
        actor = self.named(other)
        if not self.table.at_hand(who, other):
            raise Refusal(f"{actor.name} is not in this encounter.")
        return actor

    def set_table(self, **changes: Any) -> None:
        self.table = self.table.but(**changes)

    def set_actor(self, who: str, **changes: Any) -> None:
        self.set_table(actors=self.table.actors | {who: self.actor(who).but(**changes)})

    def set_sheet(self, who: str, **changes: Any) -> None:
        self.set_actor(who, sheet=self.actor(who).sheet.but(**changes))

    def set_condition(self, who: str, **changes: Any) -> None:
        self.set_actor(who, condition=self.actor(who).condition.but(**changes))

    def set_hull(self, who: str, **changes: Any) -> None:
        self.set_condition(who, hull=self.actor(who).condition.hull.but(**changes))

    def set_career(self, who: str, **changes: Any) -> None:
        self.set_actor(who, career=self.actor(who).career.but(**changes))

    def set_habits(self, who: str, **changes: Any) -> None:
        self.set_actor(who, habits=self.actor(who).habits.but(**changes))

    def set_fight(self, **changes: Any) -> None:
        self.set_table(fight=self.fight.but(**changes))

    def set_combatant(self, who: str, **changes: Any) -> None:
        self.table = self.table.with_combatant(who, **changes)

    def set_flight(self, craft: str, **changes: Any) -> None:
        self.set_combatant(craft, flight=self.table.flight(craft).but(**changes))

    def set_turn(self, who: str, **changes: Any) -> None:
        if self.table.combatant(who):
            self.set_combatant(who, turn=self.table.turn(who).but(**changes))

    @property
    def notes(self) -> tuple[str, ...]:
        """Those not yet told."""
        return tuple(self._notes)

    def note(self, text: str) -> None:
        self._notes.append(text)

    def note_figures(self, who: str, text: str, veiled: str = "") -> None:
        """A note that would give away an NPC's dice. Unless dice are open, players read `veiled`, or nothing."""
        self.note(text)
        if not self.actor(who).player and text != veiled:
            self._veils.append((text, veiled))

    def tell(
        self,
        text: str,
        result: Result | None = None,
        *,
        about: Iterable[str] = (),
        aloud: Collection[str] = (),
        **flags: bool,
    ) -> None:
        """Close a beat, with the rolls and notes made since the last. It is secret if anyone it is about is.

        Those named `aloud` are in the scene though in no fight, and make it secret only if they are hidden.
        """
        table, named = self.table, [who for who in (*about, *(roll.who for roll in self._rolls)) if who]
        # The GM may work on a fight that was put away half played. The step that puts it away is still on the table.
        elsewhere = bool(table.fight and table.fight.id not in (table.encounter, self.all_told.encounter))
        private = flags.pop("secret", False) or self.inputs.secret or elsewhere
        unseen = {who for who in named if (table.hidden(who) if who in aloud else table.secret(who))}
        players = tuple(who for who in dict.fromkeys(named) if self.actor(who).player)
        readers = () if private or not unseen.issubset(players) else players
        beat = Beat(text, result or Result(), tuple(self._rolls), tuple(self._notes), private or bool(unseen))
        self.story.append(beat.but(readers=readers, veils=tuple(self._veils), **flags))
        self._rolls, self._notes, self._veils = [], [], []
        note_skills_used(self, self.story[-1])
        # Someone in sight is not told of by a beat that is secret for another's sake.
        told = named if private or not unseen else [who for who in unseen if readers or who not in players]
        self.told.update(dict.fromkeys(told, table))

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """The beats told inside are someone else's. The notes made so far wait for the beat after them."""
        notes, veils, self._notes, self._veils = self._notes, self._veils, [], []
        yield
        self._notes, self._veils = notes + self._notes, veils + self._veils

    @contextmanager
    def folded(self) -> Iterator[None]:
        """The beats told inside are details, for a summary to stand for."""
        start, told = len(self.story), dict(self.told)
        yield
        self.told = told
        self.story[start:] = [beat.but(folded=True, lead=False) for beat in self.story[start:]]

    def ask(self, question: Question) -> str:
        self.asked.add(question.key)
        answer = self.inputs.answers.get(question.key)
        if answer is not None and any(option.value == answer for option in question.options):
            return answer
        if self.replaying:
            return question.default
        raise Asked(question)

    def together(self, items: Iterable[T], take: Callable[[T], object]) -> None:
        """Take a step for each, and put all their questions at once."""
        questions: list[Question] = []
        for item in items:
            try:
                take(item)
            except Asked as asked:
                questions += asked.questions
        if questions:
            raise Asked(*questions)

    def upcoming(self, who: str, why: str, pool: Pool) -> Wanted:
        """The next roll of this kind, so that real dice can be asked for early."""
        return Wanted(f"{who}/{why}/{self._ordinals[f'{who}/{why}']}", why, pool)

    def roll(
        self,
        who: str,
        why: str,
        pool: Pool,
        *,
        against: int | None = None,
        note: str = "",
        defence: Defence | None = None,
        at: str = "",
        then: Wanted | None = None,
        formality: bool = False,
        purpose: str = "",
    ) -> int:
        """The last four are for real dice: the roll's target, a roll to ask for with it, and whether to spare them.

        `purpose` follows `why` in the prompt for a roll that is nobody's, which only the GM reads.
        """
        wanted = self.upcoming(who, why, pool)
        key, actor = wanted.key, self.table.actors.get(who)
        self._ordinals[f"{who}/{why}"] += 1
        if key not in self.faces and pool.is_thrown and not formality and self._uses_real_dice(actor):
            unseen = actor and actor.player and self.table.secret(at)
            aim = f" on {self.actor(at).name}" if at and not unseen else ""
            aim = f" {purpose}" if purpose else aim
            self._ask_for_dice(actor, wanted, then, aim + ("" if against is None else f", needing {against}"))
        tweak = self.inputs.tweaks.get(key, Tweak())
        if tweak.points and actor:
            self._spend_points(actor, pool, tweak.points)
        wild_one = tweak.wild_one or self.switches.wild_one
        if tweak.wild_one:
            pool = pool.with_usual_ones()
        if pool.spends and not pool.point_limit:
            pool = pool.but(spends=())

        def throw(under: str) -> Throw:
            """Every throw of a roll has the same dice from Character Points."""
            faces = self.faces.get(under) or self.dice.opening(who, why, pool)
            faces = faces if under == key else faces.but(points=self.faces[key].points)
            thrown, self.faces[under] = throw_pool(pool, faces, self.dice, wild_one, tweak.points)
            return thrown

        thrown, real = throw(key), self.faces[key].real
        if tweak.spends and actor:
            thrown = with_spends(self, who, key, pool, thrown, throw)
        if pool.spends:
            # Points that come later, even from this roll's own dice, cannot go on it.
            still = spends_open(self.table, self.actor(who), pool, tweak.spends) if actor else ()
            pool = pool.but(spends=tuple(rule.id for rule in still))
        overruled = tweak.total is not None
        if overruled:
            thrown = thrown.but(total=tweak.total)
        if actor and forbidden(self.table, actor, "spend Character Points"):
            pool = pool.but(point_limit=0)
        name, npc = (actor.name, not actor.player) if actor else ("", False)
        roll = Roll(key, who, name, why, pool, thrown, npc, real, overruled, against, note, pool.kind, defence)
        self._rolls.append(roll)
        self.rolled.append((who, pool.kind))
        if actor:
            if pool.kind != "initiative" and not self.table.turn(who).rolled:
                self.set_turn(who, rolled=True)
            if pool.skill:
                note_what_was_doubled(self, who, pool)
            if pool.sets_off:
                set_off_by_a_roll(self, roll)
            happen(self, Event("after a roll", who, roll))
        return thrown.total

    def total_of(self, kind: RollKind) -> int:
        """The last roll of this kind that is not yet told."""
        return next(roll.total for roll in reversed(self._rolls) if roll.kind == kind)

    def last_sixes(self) -> int:
        """On the wild die of the last roll."""
        return self._rolls[-1].thrown.wild.count(6)

    def annotate(self, note: str, read_on: Thresholds | None = None) -> None:
        """Explain the last roll, once its meaning is known."""
        self._rolls[-1] = self._rolls[-1].but(note=note, read_on=read_on)

    def revise(self, key: str, **changes: Any) -> None:
        """Add to a roll not yet told what is known only afterwards, such as the number that it needed."""
        self._rolls = [roll.but(**changes) if roll.key == key else roll for roll in self._rolls]

    def bookmark(self) -> Callable[[], None]:
        """Call what it returns to take back all that has been done since."""
        table, rolls, notes, firings = self.table, list(self._rolls), list(self._notes), list(self.firings)

        def take_back() -> None:
            self.table, self._rolls, self._notes, self.firings = table, rolls, notes, firings

        return take_back

    def trial(self) -> "Resolution":
        """A copy in which to see a roll before it counts. Its faces are kept, so the real one shows the same."""
        trial = Resolution(self.table, self.inputs, self.dice, replaying=self.replaying)
        trial.faces, trial.rolled = self.faces, self.rolled
        return trial

    def _uses_real_dice(self, actor: Actor | None) -> bool:
        if self.inputs.real and self.inputs.by_gm:
            return True
        if not actor or (actor.player and not self.table.real_dice):
            return False
        # A secret roll is not one that its player may throw.
        own = actor.own_dice and not (self.inputs.secret and actor.player)
        return own or (self.inputs.real and not self.inputs.secret and actor.id == self.inputs.fields.get("who"))

    def _ask_for_dice(self, actor: Actor | None, wanted: Wanted, then: Wanted | None, purpose: str) -> None:
        for_player = actor and actor.player and self.table.real_dice and not self.inputs.secret
        text = f"{actor.name} rolls" if actor else "Roll"
        self.ask(
            Question(
                key=wanted.key,
                who=actor.id if actor and for_player else "",
                kind="dice",
                title="Real dice",
                text=f"{text} {wanted.why}{purpose}",
                options=(Option("roll", "Let the tracker roll"),),
                default="roll",
                wanted=(wanted, then) if then and then.pool.is_thrown else (wanted,),
            )
        )
        if then and then.key not in self.faces:
            # Both rolls were offered in one form, so leaving it to the tracker covers both.
            self.inputs = self.inputs.but(answers=self.inputs.answers | {then.key: "roll"})

    def _spend_points(self, actor: Actor, pool: Pool, points: int) -> None:
        if points > pool.point_limit:
            limit = counted(pool.point_limit, "Character Point")
            raise Refusal(f"This roll takes at most {limit}." if pool.point_limit else "This roll takes no points.")
        if points > actor.character_points:
            raise Refusal(f"{actor.name} has no Character Point left.")
        permit(self.table, actor, "spend Character Points")
        self.set_actor(actor.id, character_points=actor.character_points - points)
        self.set_turn(actor.id, spent_points=True)
        for _ in range(points):
            set_off(self, "spending a Character Point", Facts(roller=actor))
