"""Play changes a sheet. No shipped action does yet, so these tests bring their own."""

import json
import uuid
from collections.abc import Callable

import pytest

from campaign import models
from campaign.db.sheet_writer import CannotSave
from campaign.db.sheets import read_sheets
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.differences import EditedSince
from combat.storage.log import read_story
from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.engine.action import ACTIONS, Action
from rules.state.blocks.modifier import Add
from rules.state.rule import Rule
from rules.state.sheet import Armour, Scale, Skill, Weapon, WeaponKind
from rules.state.when import When
from tests.campaign.admin.conftest import Page
from tests.game import Game

FLINT, VESSA, SHIP = "Sergeant Flint", "Vessa Orin", "Kestrel"
NEW, SEVEN = str(uuid.UUID(int=1)), DieCode(7)
SHEET_TABLES = ("characters", "skills", "weapons", "armour", "items", "known_powers", "craft", "mounts")


@pytest.fixture
def play(game):
    """`play(name, change)` takes a logged step that calls `change(step, who)`."""
    changes: list[Callable] = []

    class Trial(Action, frozen=True):
        kind = "trial"
        number: int = 0

        def resolve(self, step):
            changes[self.number](step, self.who)
            step.tell("A trial.")

    def play(name, change):
        changes.append(change)
        game.do("trial", name, number=len(changes) - 1)

    ship = models.Craft.objects.create(campaign=game.campaign, name=SHIP, scale="starfighter", crew_piloting="4D")
    ship.mounts.create(name="Laser", damage="5D")
    # Spelled out, though a blank would read the same.
    models.Weapon.objects.filter(character__name=FLINT, name="Blaster rifle").update(energy=True, fire_control="0D")
    yield play
    del ACTIONS["trial"]


def sheet(**changes):
    """A value that is a function is given the old one."""

    def change(step, who):
        old = step.actor(who).sheet
        step.set_sheet(who, **{key: new(getattr(old, key)) if callable(new) else new for key, new in changes.items()})

    return change


def first(**changes):
    return lambda items: (items[0].but(**changes), *items[1:])


def plus(item):
    return lambda items: (*items, item)


def rest(items):
    return items[1:]


def raised(name):
    return lambda skills: tuple(skill.but(code=SEVEN) if skill.name == name else skill for skill in skills)


def without(name):
    return lambda items: tuple(item for item in items if item.name != name)


def hand_over(step, who):
    other = next(actor for actor in step.table.actors.values() if actor.name == VESSA)
    weapon, *others = step.actor(who).sheet.weapons
    step.set_sheet(other.id, weapons=(weapon, *other.sheet.weapons))
    step.set_sheet(who, weapons=tuple(others))


def learn(step, who):
    teacher = next(actor for actor in step.table.actors.values() if actor.name == VESSA)
    step.set_sheet(who, powers=teacher.sheet.powers[:2], force_sensitive=True)


def rows(campaign):
    tables = json.loads(export_campaign(campaign.pk))["tables"]
    return {name: sorted(tables[name], key=lambda row: sorted(map(str, row.items()))) for name in SHEET_TABLES}


CHANGES = {
    "columns": (FLINT, sheet(move=12, medpacs=5, droid=True, scale=Scale.SPEEDER, kind="Hero", gear="", notes="Ow")),
    "attribute": (FLINT, sheet(attributes=lambda old: old | {"strength": SEVEN})),
    "name": (FLINT, lambda step, who: step.set_actor(who, name="Captain Flint")),
    "raise a skill": (FLINT, sheet(skills=first(code=SEVEN))),
    "add a skill": (FLINT, sheet(skills=lambda old: (Skill("archery", SEVEN, "bow", "dexterity", True), *old))),
    "remove a skill": (FLINT, sheet(skills=without("dodge"))),
    "alter a weapon": (FLINT, sheet(weapons=first(name="Zapper", kind=WeaponKind.MELEE, energy=False, linked=2))),
    "add a weapon": (FLINT, sheet(weapons=plus(Weapon(NEW, "Axe", SEVEN, ranges=(1, 2.5, 3), ammunition=4)))),
    "remove a weapon": (FLINT, sheet(weapons=rest)),
    "reorder weapons": (FLINT, sheet(weapons=lambda old: old[::-1])),
    "hand over a weapon": (FLINT, hand_over),
    "swap armour": (FLINT, sheet(armour=(Armour(NEW, "Plate", SEVEN, penalty=DieCode(1)),))),
    "learn powers": (FLINT, learn),
    "forget a power": (VESSA, sheet(powers=without("Combat Sense"))),
    "craft figures": (SHIP, sheet(craft=lambda old: old.but(hull=SEVEN, space=9, speed="Sluggish", ship=False))),
    "stock crew": (SHIP, sheet(skills=raised("starfighter piloting"))),
    "alter a mount": (SHIP, sheet(weapons=first(arc="turret", damage=SEVEN))),
    "add a mount": (SHIP, sheet(weapons=plus(Weapon(NEW, "Ion", SEVEN, skill="starship gunnery", arc="back")))),
    "remove the last mount": (SHIP, sheet(weapons=(), skills=without("starship gunnery"))),
}


@pytest.mark.parametrize("case", CHANGES)
def test_a_change_is_saved_undone_redone_corrected_and_kept_by_a_stale_page(game, play, gm_client, case):
    name, change = CHANGES[case]
    who, page, written = game.id(name), page_of(gm_client, name), []

    def watched(step, who):
        change(step, who)
        written.append(step.table)

    before = game.table, rows(game.campaign)
    play(name, watched)
    entry, after = game.last, (game.table, rows(game.campaign))
    assert before[0] != after[0] == written[0]
    game.do("undo")
    assert (game.table, rows(game.campaign)) == before
    game.do("redo")
    assert (game.table, rows(game.campaign)) == after
    game.do("correct", entry=entry.pk)
    assert (game.table, rows(game.campaign)) == after
    game.do("correct", entry=entry.pk, strike=True)
    assert (game.table, rows(game.campaign)) == before
    game.do("undo")
    assert (game.table, rows(game.campaign)) == after

    assert not page.save(force_points=9)
    assert "changed while this page was open" in page.text
    assert page.save()
    assert game.table.actors[who] == after[0].actors[who].but(force_points=9)


def test_only_the_columns_that_must_change_do(game, play):
    knife = models.Weapon.objects.filter(character__name=FLINT, kind="melee")
    before = knife.values().get()
    play(FLINT, sheet(weapons=lambda old: (*old[:2], old[2].but(blunt=True))))
    assert knife.values().get() == before | {"blunt": True}
    assert (before["skill"], before["energy"]) == ("", None)


def test_a_crews_gunnery_goes_and_comes_back_with_the_last_mount(game, play):
    before = game[SHIP]
    play(SHIP, sheet(weapons=()))
    assert [skill.name for skill in game[SHIP].sheet.skills] == ["starship shields", "starfighter piloting"]
    game.do("undo")
    assert game[SHIP] == before


def test_a_correction_replays_a_later_change_on_the_corrected_sheet(game, play):
    faster = sheet(move=lambda move: move + 1, skills=plus(Skill("archery", SEVEN)))
    play(FLINT, faster)
    entry = game.last
    play(FLINT, sheet(move=lambda move: move * 2))
    game.do("correct", entry=entry.pk, strike=True)
    assert models.Character.objects.get(name=FLINT).move == 20
    assert not models.Skill.objects.filter(name="archery").exists()


def test_it_is_undone_in_a_campaign_restored_from_a_file(game, play, gm):
    before = [weapon.but(id="") for weapon in game[FLINT].weapons]
    play(FLINT, sheet(weapons=rest, skills=rest))
    copy = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    copy.do("undo")
    assert [weapon.but(id="") for weapon in copy[FLINT].weapons] == before


def test_undo_refuses_when_the_admin_has_edited_that_skill_but_not_for_another(game, play, gm_client):
    play(FLINT, sheet(skills=first(code=SEVEN)))
    assert page_of(gm_client, FLINT).save({"skills-0-code": "8D", "skills-1-code": "9D"})
    with pytest.raises(EditedSince, match="Sergeant Flint's skills changed outside the log"):
        game.do("undo")
    assert page_of(gm_client, FLINT).save({"skills-0-code": "7D"})
    game.do("undo")
    lowered, other = game[FLINT].sheet.skills[:2]
    assert (lowered.code < SEVEN, other.code) == (True, DieCode(9))


def test_undo_refuses_when_the_admin_has_removed_what_was_changed(game, play, gm_client):
    play(FLINT, sheet(weapons=first(damage=SEVEN)))
    assert page_of(gm_client, FLINT).save({"weapons-0-DELETE": "on"})
    with pytest.raises(Refusal, match="no longer there"):
        game.do("undo")


def without_them(step, who):
    step.set_table(actors={key: actor for key, actor in step.table.actors.items() if key != who})


UNSAVEABLE = {
    "too fast": (FLINT, sheet(move=1000)),
    "a fraction": (FLINT, sheet(move=10.5)),
    "long notes": (FLINT, sheet(notes="x" * 20_001)),
    "a null": (FLINT, sheet(gear="\0")),
    "a negative code": (FLINT, sheet(skills=first(code=DieCode(-1)))),
    "a seventh attribute": (FLINT, sheet(attributes=lambda old: old | {"luck": SEVEN})),
    "a skill twice": (FLINT, sheet(skills=lambda old: (*old, old[0]))),
    "a capital in a skill": (FLINT, sheet(skills=plus(Skill("Archery", SEVEN)))),
    "a bad id": (FLINT, sheet(weapons=plus(Weapon("axe", "Axe", SEVEN)))),
    "two ranges": (FLINT, sheet(weapons=first(ranges=(1, 2)))),
    "an arc on a rifle": (FLINT, sheet(weapons=first(arc="front"))),
    "a power rewritten": (VESSA, sheet(powers=first(step=9))),
    "a power that is not there": (VESSA, sheet(powers=first(id=NEW))),
    "a craft's Move": (SHIP, sheet(move=12)),
    "a crew's new skill": (SHIP, sheet(skills=plus(Skill("archery", SEVEN)))),
    "a craft no more": (SHIP, sheet(craft=None)),
    "no name": (FLINT, lambda step, who: step.set_actor(who, name="")),
    "too many points": (FLINT, lambda step, who: step.set_actor(who, character_points=1000)),
    "a new role": (FLINT, lambda step, who: step.set_actor(who, player=False)),
    "an actor added": (FLINT, lambda step, who: step.set_table(actors=step.table.actors | {NEW: step.actor(who)})),
    "an actor removed": (SHIP, without_them),
    "a setting": (FLINT, lambda step, who: step.set_table(real_dice=False)),
    "the encounter's name": (FLINT, lambda step, who: step.set_fight(name="Another")),
    "no encounter": (FLINT, lambda step, who: step.set_table(fight=None)),
}


def test_a_change_that_cannot_be_saved_is_refused_whole(game, play):
    before = game.table, export_campaign(game.campaign.pk)
    for case, (name, change) in UNSAVEABLE.items():

        def with_a_good_change(step, who, change=change):
            step.set_sheet(who, kind="Changed")
            change(step, who)

        with pytest.raises(CannotSave):
            play(name, with_a_good_change)
        assert (game.table, export_campaign(game.campaign.pk)) == before, case


def page_of(client, name):
    row = models.Craft.objects.filter(name=name).first() or models.Character.objects.get(name=name)
    return Page(client, f"/admin/campaign/{row._meta.model_name}/{row.pk}/change/")


def stored(who):
    return read_sheets([who])[uuid.UUID(who)]


def test_an_open_page_keeps_what_the_gm_typed_in_the_same_lists(game, play, gm_client):
    who, page = game.id(FLINT), page_of(gm_client, FLINT).add("skills", name="swimming", code="4D")
    power = models.Power.objects.get(campaign=game.campaign, name="Telekinesis")
    play(FLINT, learn)
    play(FLINT, sheet(skills=plus(Skill("archery", SEVEN)), weapons=lambda old: (old[0].but(damage=SEVEN), old[2])))
    assert not page.save({"weapons-0-name": "Old faithful", "weapons-2-DELETE": "on"}, powers=[power.pk])
    assert "Skills changed; Weapons changed" in page.text
    assert page.save()
    saved = stored(who)
    assert [(weapon.name, weapon.damage) for weapon in saved.weapons] == [("Old faithful", SEVEN)]
    assert {"archery", "swimming"} <= {skill.name for skill in saved.skills}
    assert {each.id for each in saved.powers} == {str(power.pk), *(each.id for each in game[VESSA].sheet.powers[:2])}


def test_the_table_s_own_rules_are_saved_and_undone(game, play):
    rule = Rule(name="Steady", when=When(roll=("check",)), add=Add(SEVEN))
    play(FLINT, lambda step, who: step.set_table(house_rules=(rule,)))
    game.do("roll", FLINT, skill="search")
    assert "Steady +7D" in read_story(game.last)[0].rolls[0].pool.reasons
    game.do("undo")
    game.do("undo")
    assert game.table.house_rules == ()
