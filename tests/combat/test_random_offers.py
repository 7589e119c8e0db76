"""In random play: no state outlives an edit, an offered button is not refused, and yellow leads to the fight's end."""

from random import Random

import pytest

from campaign.db.locking import editing
from campaign.models import Character, Craft, Power, Weapon
from combat.commands.acting import read_inputs
from combat.commands.form import Form
from combat.projection.preview import preview_attack
from combat.projection.snapshot import current_snapshot
from combat.projection.turn import composer
from combat.viewers import Viewer
from rules.base.refusal import Refusal
from rules.core.turns import due
from rules.flow.invariants import broken
from tests.combat.offers import buttons_in, refusal_of
from tests.combat.random_play import RandomPlay
from tests.game import script_dice
from tests.seeds import seeds


@pytest.fixture
def begin(game, gm_client, phone_client, monkeypatch):
    def make(preset, seed, *, blockade=False, mapped=False):
        script_dice(monkeypatch, seed=f"offers {preset} {seed}")
        play = RandomPlay(game, gm_client, phone_client, preset=preset, seed=f"offers {seed} {preset}")
        if blockade:
            encounter = play.campaign.encounters.get(name__contains="blockade")
            play.send("open-encounter", {"encounter": encounter.pk}, play.gm)
        if mapped:
            play.send("map", {}, play.gm)
        return play

    return make


def screens(play):
    """Every live page, and the dialogs of one character for each who plays them."""
    snapshot = current_snapshot(play.campaign.pk)
    actors = sorted(play.table.actors.values(), key=lambda actor: actor.name)
    for viewer in (play.gm, *play.seats):
        yield viewer, "".join(snapshot.seen_by(viewer).values())
        own = [actor.id for actor in actors if viewer.plays(actor)]
        if own:
            who = due(play.table) if due(play.table) in own and play.random.random() < 0.6 else play.random.choice(own)
            for page in ("/actions", "") if viewer.gm else ("/actions",):
                yield viewer, play.clients[viewer.name].get(f"/{viewer.kind}/{play.campaign.pk}/actor/{who}{page}").text


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("preset", "blockade", "mapped"), [("house", False, True), ("book", True, False)])
def test_an_offered_button_is_not_refused(begin, preset, blockade, mapped, seed):
    play, pressed, refused = begin(preset, seed, blockade=blockade, mapped=mapped), set(), {}
    for _ in range(14):
        for _ in range(3):
            play.step()
        for viewer, html in screens(play):
            for button in buttons_in(html):
                pressed.add(button.kind)
                if reason := refusal_of(viewer, button):
                    refused[viewer.kind, button.kind] = reason
    assert refused == {}
    assert len(pressed) > 12


def press_yellow(play):
    """As the dashboard has it: a yellow button of its own, or else the turn's, which is End turn if Fire is refused."""
    table, html = play.table, "".join(play.game.regions().values())
    button = next((button for button in buttons_in(html) if button.yellow), None)
    if not button and "Enter the roll" in html:  # which needs real dice, so the one beside it serves
        button = next(button for button in buttons_in(html) if button.fields.get("answer") == "roll")
    if button:
        kind, fields = button.kind, button.fields
    else:
        turn = composer(table, play.gm, table.actors[due(table)])
        if turn.travel and turn.travel.first:
            play.game.do("travel", who=turn.who, speed=turn.travel.odds.chosen, everyone=bool(turn.travel.together))
            play.table = play.game.table
            return
        kind, fields = "attack", {"who": turn.who, "actions": turn.actions, "weapon": turn.weapon, "mode": turn.mode}
        fields |= {"targets": list(turn.targets), "band": turn.band, "cover": turn.cover}
        try:
            preview_attack(table, play.gm, read_inputs(play.gm, kind, Form(fields)))
        except Refusal:
            kind, fields = "end-turn", {"who": turn.who, "squad": turn.mode in ("squad", "combined")}
    play.game.do(kind, **fields)
    play.table = play.game.table


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("preset", "blockade"), [("house", False), ("book", True)])
def test_the_yellow_button_leads_to_the_end_of_the_fight(begin, preset, blockade, seed):
    play = begin(preset, seed, blockade=blockade)
    for _ in range(15):
        play.step()
    for _ in range(600):
        if play.table.fight and play.table.fight.phase == "ended":
            return
        press_yellow(play)
    pytest.fail(f"Still fighting in round {play.table.fight.round}.")


def edit_something(random, table):
    """What a GM might do in the admin while the fight goes on."""
    actors = sorted(table.actors.values(), key=lambda actor: actor.name)
    actor, other = random.choice(actors), random.choice(actors)
    row = (Craft if actor.sheet.craft else Character).objects.filter(pk=actor.id)
    edits = [
        lambda: row.update(archived=random.random() < 0.3),
        lambda: row.update(out_at=random.choice([0, 1, 3])),
        lambda: row.filter(role="extra").update(name=other.name),
        lambda: Weapon.objects.filter(character=actor.id).delete(),
        lambda: Character.objects.filter(pk=actor.id).update(droid=not actor.sheet.droid),
        lambda: Power.objects.update(kept_up=random.random() < 0.5),
        lambda: Character.powers.through.objects.filter(power__kept_up=True, power__special="").delete(),
    ]
    random.choice(edits)()


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("preset", "blockade"), [("book", False), ("house", True)])
def test_no_state_outlives_an_edit_or_an_override(begin, preset, blockade, seed, django_capture_on_commit_callbacks):
    play, random = begin(preset, seed, blockade=blockade), Random(seed)
    # Whatever the seed goes on to do, this one must be put right.
    with django_capture_on_commit_callbacks(execute=True), editing(play.campaign.pk):
        Character.objects.filter(pk__in=play.table.fight.combatants, name__startswith="Dex").update(archived=True)
    play.table, play.rows = play.game.table, play._read_rows()
    for _ in range(16):
        play.step()
        play.attempt(random.choice(["override", "override-craft", "mark", "rules", "drop-power", "power", "board"]))
        play.last_sent = "an edit"
        with django_capture_on_commit_callbacks(execute=True), editing(play.campaign.pk):
            edit_something(random, play.table)
        play.table, play.rows = play.game.table, play._read_rows()
        assert broken(play.table) == []
    assert play.campaign.entries.filter(kind="settle").exists()


def test_with_only_the_hidden_left_yellow_reveals_them(game):
    game.start()
    for actor in game.table.actors.values():
        if actor.extra and actor.name != "Sniper":
            game.do("override", actor.name, wound=5)
    yellow = next(button for button in buttons_in(game.regions()["stage"]) if button.yellow)
    game.do(yellow.kind, **yellow.fields)
    assert not game.table.secret(game.id("Sniper"))


def test_nothing_that_an_open_question_rules_out_is_offered(game, gm_client):
    game.start(choice="last")
    game.attack("Heavy droid", "Dex Marrow")
    gm, who = Viewer("gm", game.campaign), game.id("Heavy droid")
    html = "".join(game.regions().values()) + gm_client.get(f"/gm/{game.campaign.pk}/actor/{who}/actions").text
    assert game.campaign.pending.exists()
    assert {button.kind: reason for button in buttons_in(html) if (reason := refusal_of(gm, button))} == {}
