"""Markers are planted in all that is the GM's alone, and looked for in every byte that anyone else can get."""

import secrets

import pytest
from django.middleware import csrf
from django.test import Client

from campaign.db.locking import editing
from campaign.models import Campaign, Character, Skill, Weapon
from combat.models import Encounter
from combat.storage.encounters import create_encounter
from combat.viewers import Viewer
from combat.views import playing
from rules.base.refusal import Refusal
from tests.combat import routes
from tests.combat.random_commands import KINDS, NOBODY

MARKER = "zzsecret"
NPC_DICE = ("23D", "19D", "17D", "13D")
LURKER, PLAYER = f"{MARKER} name 1", "Sergeant Flint"


class Onlookers:
    """A player and the table screen, who ask for everything that there is."""

    def __init__(self, game, phone_client):
        self.game, self.seat = game, game.seat(PLAYER, "Vessa Orin")
        self.phone, self.received = phone_client(self.seat), {}

    def look(self):
        game, campaign = self.game, self.game.campaign
        for viewer in (self.seat, Viewer("screen", campaign)):
            self._keep(f"a push to the {viewer.kind}", str(game.regions(viewer)))
        self._keep("joining", Client().get(f"/join/{campaign.join_code}").text)
        queries = [{}, *({"encounter": pk} for pk in campaign.encounters.values_list("pk", flat=True))]
        for route in (*routes.pages("/seat/"), *routes.pages("/screen/")):
            entries = campaign.entries.values_list("pk", flat=True) if "entry_id" in route else [NOBODY]
            for entry in entries:
                path = routes.address(route, campaign, who=game.id(PLAYER), entry_id=entry, action="attack")
                for query in queries if entry == NOBODY else queries[:1]:
                    response = self.phone.get(path, query)
                    self._keep(f"{route} {query}", f"{response.headers} {response.text}")
        aim = {"who": game.id(PLAYER), "band": "short", "targets": game.id("Heavy droid")}
        for weapon in game[PLAYER].weapons:
            preview = self.phone.get(f"/seat/{campaign.pk}/preview", aim | {"weapon": weapon.id})
            self._keep("a preview", preview.text)

    def found(self, *markers):
        return {
            f"{where}: …{text[max(text.find(marker) - 80, 0) :][:160]}…"
            for text, where in self.received.items()
            for marker in markers
            if marker in text
        }

    def _keep(self, where, text):
        self.received[text] = where


@pytest.fixture
def hidden(game):
    """Plants the markers, and returns the ids that players must not learn."""
    lurkers = {"name": f"{MARKER} name", "count": 2, "new_side": f"{MARKER} side", "hidden": True}
    game.do("improvise", **lurkers)
    sequel = create_encounter(campaign=game.campaign, name=f"{MARKER} sequel", sides=[f"{MARKER} a", f"{MARKER} b"])
    game.do("improvise", encounter=sequel.pk, name=f"{MARKER} villain", side=f"{MARKER} a")
    game.do("improvise", name=f"{MARKER} straggler", side="Separatists", hidden=True, everything="9D")
    with editing(game.campaign.pk):
        Character.objects.update(notes=f"{MARKER} notes")
        Encounter.objects.update(notes=f"{MARKER} plans")
        Character.objects.filter(role="template").update(name=f"{MARKER} template")
        Weapon.objects.filter(character__name__startswith=MARKER).update(name=f"{MARKER} weapon")
        heavy = Character.objects.filter(name="Heavy droid")
        heavy.update(strength="19D", out_at=0, standing_order="always")
        Skill.objects.filter(character__in=heavy).delete()
        Skill.objects.create(character=heavy.get(), name="blaster", code="23D")
        Skill.objects.create(character=heavy.get(), name="dodge", code="13D")
        Weapon.objects.filter(character__in=heavy).update(damage="17D")
    ids = Character.objects.filter(name__startswith=MARKER, role="extra").values_list("pk", flat=True)
    return [str(sequel.pk), *map(str, ids)]


def play_a_fight(game, look):
    look()
    game.do("map")
    game.do("start")
    game.do("choose-order", choice="first")
    game.do("roll", "Heavy droid", skill="search", secret=True, label=f"{MARKER} roll", modifier="1D")
    game.do("roll", PLAYER, skill="search", label=f"{MARKER} skill", modifier="2D", secret=True)
    game.do("correct", entry=game.last.pk, roll=game.last.story[0]["rolls"][0]["key"], total=9)
    game.do("undo")
    game.do("redo")
    game.do("group-roll", skill="search", members=[game.id(PLAYER), game.id(LURKER)])
    game.do("effect", LURKER, name=f"{MARKER} effect", code="1D", squad=True)
    game.do("harm", f"{MARKER} name 2", damage="3D", cause=f"{MARKER} trap")
    game.do("award", **{f"character_points.{game.id(who)}": 1 for who in (PLAYER, LURKER)})
    game.do("give-turn", LURKER)
    game.do("roll", LURKER, skill="sneak", real=True)
    look()
    game.answer("roll")
    game.do("aim", LURKER, target=game.id(PLAYER))
    game.do("give-turn", "Heavy droid")
    game.attack("Heavy droid", PLAYER)
    look()
    game.dice.queue("hits", 1).queue("damage", 3)
    game.answer("stand")
    game.do("give-turn", PLAYER)
    game.dice.queue("attack", 90, 90)
    game.attack(PLAYER, "Heavy droid", actions=3)
    x, y = game.table.position(game.id("Battle droid 1"))
    game.do("place", LURKER, x=x, y=y + 1)
    game.attack(PLAYER, "Battle droid 1", weapon="Frag grenade", band="short")
    assert LURKER in str(game.last.story)
    look()
    game.do("next-round")
    game.do("end-fight")
    game.do("pass-time", amount=1, unit="days")
    look()


@pytest.mark.parametrize("open_dice", [False, True])
def test_players_and_the_screen_are_sent_nothing_of_the_gms(
    game, hidden, phone_client, gm_client, monkeypatch, open_dice
):
    # Random tokens would spell one of the die codes now and then.
    monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: "a" * csrf.CSRF_SECRET_LENGTH)
    Campaign.objects.update(open_dice=open_dice, join_code="BCDFGH", screen_token="screen")
    onlookers = Onlookers(game, phone_client)
    play_a_fight(game, onlookers.look)
    assert not onlookers.found(MARKER, *hidden)
    assert onlookers.found("Heavy droid")
    if open_dice:
        assert tuple(filter(onlookers.found, NPC_DICE)) == NPC_DICE
    else:
        assert not onlookers.found(*NPC_DICE)
    assert LURKER in gm_client.get(f"/gm/{game.campaign.pk}/log").text


def test_an_encounter_on_the_table_is_secret_until_it_starts(game, phone_client):
    onlookers = Onlookers(game, phone_client)
    game.do("add", actors=game.template("Sniper"), side="Separatists")
    onlookers.look()
    assert not onlookers.found("Ambush", "blockade", "Heavy droid", "Sniper", "Separatists", game.id("Heavy droid"))


def test_naming_someone_hidden_gets_the_same_answer_as_naming_nobody(game, hidden, phone_client, monkeypatch):
    monkeypatch.setitem(playing._MOST_COMMANDS, "seat", 10_000)
    phone = phone_client(game.start().seat(PLAYER))
    game.do("give-turn", PLAYER)
    own = {"who": game.id(PLAYER), "band": "short", "part": "hull"}

    def answers(who):
        named = dict.fromkeys(("target", "targets", "members", "leader", "craft", "actors"), who)
        for kind in KINDS:
            for weapon in game[PLAYER].weapons[:2] if kind == "attack" else [None]:
                for fields in (own | named, own | {"who": who}, own | {"targets": seen, f"apart.{who}": 1}):
                    fields |= {"weapon": weapon.id} if weapon else {}
                    path = f"/seat/{game.campaign.pk}/do/{kind}"
                    response = phone.post(path, fields | {"key": secrets.token_hex(8)})
                    yield kind, response.text
                    if response.status_code == 200:
                        game.do("undo")

    seen = game.id("Heavy droid")
    nobody = list(answers(NOBODY))
    assert list(answers(game.id(LURKER))) == nobody
    assert list(answers(str(Character.objects.get(name=f"{MARKER} villain").pk))) == nobody


def test_a_point_spent_on_a_hidden_roll_in_a_public_entry_is_secret(game, hidden, phone_client):
    onlookers = Onlookers(game.start(), phone_client)
    game.do("override", LURKER, character_points=2)
    game.do("give-turn", PLAYER)
    game.dice.queue("attack", 90).queue("damage", 10)
    game.attack(PLAYER, "Battle droid 1", LURKER, weapon="Frag grenade", band="short")
    entry, roll = game.last, f"{game.id(LURKER)}/resistance/0"
    game.do("spend-point", entry=entry.pk, roll=roll)
    game.do("correct", entry=entry.pk, roll=roll, refund=True)
    game.do("undo")
    onlookers.look()
    assert onlookers.found("Frag grenade")
    assert not onlookers.found(MARKER)


def test_a_player_is_not_told_whose_edit_stands_in_the_way_of_their_point(game, hidden):
    seat = game.start().seat(PLAYER)
    game.do("roll", PLAYER, skill="search")
    point = {"entry": game.last.pk, "roll": game.last.story[0]["rolls"][0]["key"]}
    game.do("override", LURKER, character_points=2)
    with editing(game.campaign.pk):
        Character.objects.filter(name=LURKER).update(character_points=5)
    with pytest.raises(Refusal, match=LURKER):
        game.do("spend-point", **point)
    with pytest.raises(Refusal, match=r"^The GM has edited"):
        game.do("spend-point", by=seat, **point)


def test_a_player_asked_for_real_dice_is_not_told_of_a_hidden_target(game, hidden):
    seat = game.start().seat(PLAYER)
    game.do("orders", LURKER, standing_order="never")
    game.do("give-turn", PLAYER)
    game.attack(PLAYER, LURKER, real=True)
    asked = game.regions(seat)["act"]
    assert "Real dice" in asked
    assert MARKER not in asked


def test_what_is_added_to_a_fight_that_was_put_away_is_secret(game, phone_client):
    onlookers, ambush = Onlookers(game.start(), phone_client), game.campaign.encounter_id
    game.do("close-encounter")
    game.do("improvise", encounter=ambush, name=f"{MARKER} reinforcement", side="Separatists")
    onlookers.look()
    assert not onlookers.found(MARKER)


def test_an_npc_s_stuns_are_not_counted_for_players(game):
    game.start().do("override", "Heavy droid", stuns=2)
    seen = "".join(game.regions(game.seat(PLAYER)).values())
    assert ("Stunned" in seen, "2 stuns" in game.regions()["roster"]) == (True, True)
    assert "2 stuns" not in seen.replace(game.said, "")
