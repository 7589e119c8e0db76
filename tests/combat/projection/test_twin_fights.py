"""One seeded fight is played with and without its hidden. Players and the table screen must not be able to tell."""

import difflib
import random
import re

import pytest
from django.middleware import csrf
from django.test import Client

from campaign.models import Campaign
from combat.projection.visibility import seen_entries
from combat.storage import unit_of_work
from combat.viewers import Viewer, seat_cookie
from rules.base.refusal import Refusal
from rules.core.turns import due
from rules.dice.throws import Dice, Faces
from tests.combat import routes
from tests.demo import plain_demo
from tests.game import Game
from tests.seeds import seeds

STEPS = 24
_ID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}(?:\.\d+)?")


class FairDice(Dice):
    """A roll's faces go by the moment and the pool, so that a blast which catches the hidden shifts nobody's luck."""

    def __init__(self):
        self.random, self.moment, self.initiatives = random.Random(), "", 0
        super().__init__(lambda: self.random.randint(1, 6))

    def opening(self, who, why, pool):
        if why == "initiative":
            self.initiatives += 1
        self.random.seed(f"{self.moment} {why} {pool.size} {self.initiatives}")
        return Faces()


class Twin:
    def __init__(self, gm, monkeypatch, seed, *, with_the_hidden):
        self.random, self.seed, self.received = random.Random(seed), seed, []
        self.game = game = Game(plain_demo(gm), FairDice())
        monkeypatch.setattr(unit_of_work, "new_dice", lambda: game.dice)
        Campaign.objects.filter(pk=game.campaign.pk).update(open_dice=seed % 2 == 0)
        self.seat, self.phone = game.seat("Vessa Orin", "Sergeant Flint", "Dex Marrow"), Client()
        self.phone.cookies[seat_cookie(game.campaign.pk)] = game.tokens[self.seat.seat]
        if with_the_hidden:
            self.hide_an_army()
        else:
            game.do("remove", "Sniper")
        self.add("Thug", new_side="Hutts", count=2)
        self.add("Swoop", side="Hutts")
        game.do("add-object", name="Crates")
        if with_the_hidden:
            game.do("board", "Pirate 1", craft=game.id("Swoop"), free=True)

    def add(self, template, **fields):
        self.game.do("add", actors=self.game.template(template), **{"side": "Separatists"} | fields)

    def hide_an_army(self):
        game = self.game
        self.add("Pirate", new_side="Pirates", count=2, hidden=True)
        self.add("Thug", count=2, hidden=True)
        self.add("Battle droid", hidden=True)
        game.do("squad", members=game.id("Battle droid 7"), name="Battle droids")
        game.do("add-object", name="Secret door", body="3D", hidden=True)
        self.add("Scout walker", hidden=True)
        self.add("Trooper", count=2)
        for who, station in (("Trooper 1", "pilot"), ("Trooper 2", "gunner")):
            game.do("board", who, craft=game.id("Scout walker"), station=station, free=True)

    def play(self):
        self.look()
        self.send("map")
        if self.seed % 2:
            self.send("walls", walls="10 4 10 9", doors="10 -9 10 -5", low="19 -4 19 4")
            self.send("area", condition="gas", x=20, y=-8, radius=6)
        self.send("start")
        for template, count in (("Sniper", 1), ("Trooper", 2), ("Battle droid", 2), ("Scout walker", 1)):
            self.send("add", actors=self.game.template(template), side="Separatists", count=count)
        for step in range(STEPS):
            self.game.dice.moment = f"{self.seed} {step}"
            self.take_a_step()
            if step % 12 == 5:
                self.open_everything()
        if self.game.campaign.pending.exists():
            self.send("undo")
        self.send("remove", who=self.game.id("Battle droid 1"), squad=True)
        self.send("end-fight")
        self.send("pass-time", amount=1, unit="hours")
        self.open_everything()
        return self.received

    def in_sight(self, table):
        return sorted((who for who in table.fight.combatants if not table.secret(who)), key=self.name_in(table))

    def name_in(self, table):
        return lambda who: table.actors[who].name

    def take_a_step(self):
        game, pick = self.game, self.random.choice
        table, who = game.table, due(game.table)
        anyone = pick(self.in_sight(table))
        if pending := game.campaign.pending.first():
            self.send("answer-all", pending=pending.pk)
        elif not who:
            self.send("choose-order" if table.fight.phase == "choosing" else "next-round")
        elif self.random.random() < 0.3:
            kind, fields = pick(
                [
                    ("mark", {"cover": 1, "squad": True}),
                    ("effect", {"name": "Smoke", "code": "-1D", "squad": True}),
                    ("override", {"stuns": 1, "squad": True}),
                    ("harm", {"damage": "6D"}),
                ]
            )
            if self.send(kind, who=anyone, **fields) and self.random.random() < 0.5:
                self.send("undo")
                self.send("redo")
        else:
            self.attack(table, table.actors[who])

    def attack(self, table, actor):
        places, pick = table.fight.combatants, self.random.choice
        foes = [who for who in self.in_sight(table) if places[who].side != places[actor.id].side]
        weapon, by = pick(actor.sheet.weapons or actor.weapons), self.seat if actor.player else None
        mode = "squad" if places[actor.id].squad else "spray" if weapon.repeating else "single"
        order = {"who": actor.id, "weapon": weapon.id, "targets": pick(foes), "mode": mode}
        if by:
            self.keep("a preview", self.phone.get(f"/seat/{self.game.campaign.pk}/preview", order).text)
        if not self.send("attack", by=by, **order):
            self.send("end-turn", who=actor.id, squad=True)

    def send(self, kind, by=None, **fields):
        try:
            self.game.do(kind, by=by, **fields)
        except Refusal as refusal:
            self.keep(f"the refusal of {kind}", str(refusal) if by else "")
            return False
        self.look(kind)
        return True

    def look(self, after=""):
        for viewer in (self.seat, Viewer("screen", self.game.campaign)):
            for region, html in self.game.regions(viewer).items():
                self.keep(f"the {viewer.kind}'s {region} after {after}", html)

    def open_everything(self):
        game, campaign = self.game, self.game.campaign
        entries = seen_entries(self.seat).order_by("-number").values_list("pk", flat=True)[:3]
        for route in (*routes.pages("/seat/"), *routes.pages("/screen/")):
            for entry in entries if "entry_id" in route else entries[:1]:
                path = routes.address(route, campaign, who=game.id("Vessa Orin"), entry_id=entry, action="attack")
                self.keep(route, self.phone.get(path).text)

    def keep(self, what, text):
        campaign = self.game.campaign
        text = text.replace(campaign.screen_token, "TOKEN").replace(campaign.join_code, "CODE")
        self.received.append((what, _ID.sub("ID", text)))


@pytest.mark.parametrize("seed", seeds(2))
def test_players_cannot_tell_whether_anyone_is_hidden(gm, monkeypatch, seed):
    monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: "a" * csrf.CSRF_SECRET_LENGTH)
    watched = Twin(gm, monkeypatch, seed, with_the_hidden=True)
    with_them = watched.play()
    without = Twin(gm, monkeypatch, seed, with_the_hidden=False).play()
    for (what, one), (_, other) in zip(with_them, without, strict=True):
        assert one == other, "\n".join([what, *difflib.unified_diff(other.splitlines(), one.splitlines(), n=1)][:30])
    table = watched.game.table
    assert len([who for who in table.fight.combatants if table.secret(who)]) == 9
    assert any(" hits " in text for _, text in with_them)
