"""A table that plays at random through the real routes, and checks what must always hold."""

import re
import secrets
from collections import Counter
from random import Random

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Concat

from campaign.db.locking import editing
from campaign.models import Armour, Campaign, Character, Craft, Mount, Power, Skill, Weapon
from combat.models import Encounter, Status
from combat.projection.snapshot import current_snapshot
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.log import read_story
from combat.viewers import Viewer
from rules.base.switches import for_new_campaign
from rules.base.values import decode, encode
from rules.core.turns import acting_squad
from rules.engine.action import ACTIONS
from rules.flow.invariants import broken
from rules.state.fight import Fight
from tests.combat import routes
from tests.combat.random_commands import KINDS, MARKUP, NOBODY, Inventor
from tests.combat.random_making import making
from tests.rules.wording import unsaid

_STRANGER = re.compile(r"Stranger-[0-9a-f]{8}")


class RandomPlay:
    def __init__(self, game, gm_client, phone_client, *, preset, seed, markup=MARKUP):
        self.game, self.campaign, self.random = game, game.campaign, Random(seed)
        self.done, self.ever_seen = Counter(), set()
        self.gm, self.screen = Viewer("gm", self.campaign), Viewer("screen", self.campaign)
        self.seats = [game.seat("Vessa Orin"), game.seat("Sergeant Flint", "Dex Marrow")]
        self.clients = {"gm": gm_client, "screen": gm_client} | {seat.name: phone_client(seat) for seat in self.seats}
        with editing(self.campaign.pk):
            Campaign.objects.update(switches=encode(for_new_campaign(preset)), open_dice=self.random.random() < 0.5)
            Character.objects.filter(name="Sniper", role="extra").update(name="Stranger-00000000")
            for jedi in Character.objects.exclude(powers=None):
                jedi.powers.add(*Power.objects.filter(campaign=jedi.campaign_id, special="emptiness"))
            for model in (Campaign, Character, Craft, Weapon, Mount, Armour, Power, Encounter):
                model.objects.update(name=Concat(F("name"), Value(markup)))
            for model, column in ((Character, "kind"), (Character, "gear"), (Character, "notes"), (Encounter, "notes")):
                model.objects.update(**{column: markup})
            Skill.objects.filter(name="con").update(name=markup)
        self.table, self.last_sent = game.table, ""
        self.start = self.rows = self._read_rows()

    def step(self, *, surprising=True):
        """What a table would do next, or else anything at all; then someone opens a page or a dialog."""
        inventor = self._inventor()
        at_ease = self.table.fight and self.table.fight.running and not inventor.pending
        surprise = surprising and inventor.chance(0.55 if at_ease else 0.3)
        self.attempt(inventor.pick(KINDS if surprise else inventor.expected_kinds()))
        self._open_something(self._inventor())

    def carry_out_every_kind(self):
        for kind in KINDS:
            for tries in range(1, 200):
                if kind in self.done:
                    break
                self.attempt(kind)
                if tries % 12 == 0:  # the game may have reached a state in which it cannot be done
                    self.undo_everything()
                elif kind not in self.done:
                    self.step(surprising=False)

    def attempt(self, kind):
        inventor = self._inventor()
        if kind == "approve":
            self.make_a_character(inventor)
        for each, fields in inventor.commands(kind):
            self.send(each, fields, self._sender(inventor, each, fields))

    def make_a_character(self, inventor):
        """None of its steps is logged, and none may touch anyone who is in play."""
        seat, before = inventor.pick(self.seats), self.rows
        for viewer, route, fields in making(inventor, seat, self.gm):
            print(viewer.kind, route, fields)
            response = self.clients[viewer.name].post(f"/{viewer.kind}/{self.campaign.pk}/{route}", fields)
            assert response.status_code in (200, 302, 422)
            if response["Content-Type"].startswith("text/html"):
                self._check_html(viewer, response.text)
        self.rows = self._read_rows()
        assert {pk: self.rows["state"][pk] for pk in before["state"]} == before["state"]
        assert all(row["archived"] for pk, row in self.rows["state"].items() if pk not in before["state"])
        self._look_around()

    def send(self, kind, fields, viewer):
        print(viewer.kind, kind, fields)
        self.last_sent = kind
        path = f"/{viewer.kind}/{self.campaign.pk}/do/{kind}"
        response = self.clients[viewer.name].post(path, fields | {"key": secrets.token_hex(8)})
        print("  ", response.text)
        before, self.rows = self.rows, self._read_rows()
        if response.status_code == 200:
            self.done[kind] += 1
            table = self.table
            self._look_around()
            self._check_it_was_said(table, len(before["log"]))
        else:
            assert response.status_code == 422
            assert response.json()["refusal"]
            assert self.rows == before, "a refusal changed something"
            self._check_secrets(viewer, response.text)

    def check_its_file_restores(self):
        with transaction.atomic():
            restore_campaign(gm=self.campaign.gm, content=export_campaign(self.campaign.pk))
            transaction.set_rollback(True)

    def undo_everything(self):
        self.check_its_file_restores()
        while self.campaign.pending.exists() or self.campaign.entries.filter(status=Status.DONE).exists():
            self.game.do("undo")
        self.table, self.rows = self.game.table, self._read_rows()
        rows = self.rows
        for pk, row in self.start["state"].items():
            for column, value in row.items():
                now = rows["state"][pk][column]
                # A default may or may not be written out.
                assert now == value or (column == "fight" and decode(now, Fight) == decode(value, Fight)), (now, value)
        assert all(row["archived"] for pk, row in rows["state"].items() if pk not in self.start["state"])

    def _inventor(self):
        return Inventor(self.random, self.campaign, self.table)

    def _sender(self, inventor, kind, fields):
        if inventor.chance(0.05):
            return inventor.pick(self.seats)
        actor = self.table.actors.get(str(fields.get("who")))
        theirs = kind in ("answer", "spend-point", "ping") or (kind in ACTIONS and ACTIONS[kind].for_players)
        theirs = theirs and not fields.keys() & {*getattr(ACTIONS.get(kind), "gm_fields", ())}
        return next((seat for seat in self.seats if theirs and seat.plays(actor) and inventor.chance(0.7)), self.gm)

    def _check_it_was_said(self, before, logged):
        """Corrections and undo included. What the GM does in secret, or in another encounter, is theirs to tell."""
        entries = list(self.campaign.entries.all()[logged:])
        if not any(each.inputs.get("secret") or str(each.encounter_id) != before.encounter for each in entries):
            story = [beat for entry in entries for beat in read_story(entry)]
            assert (silent := unsaid(before, self.table, story)) == [], (silent, story)

    def _look_around(self):
        self.table = self.game.table
        self._check_invariants()
        # An attack gives the attacker away as soon as its target is asked to react.
        parked = (each.inputs for each in self.campaign.pending.all())
        attackers = (inputs["fields"]["who"] for inputs in parked if inputs["kind"] in ("attack", "guide"))
        shown = {member for who in attackers for member in acting_squad(self.table, who)}
        for actor in self.table.actors.values():
            if actor.id in shown or not self.table.secret(actor.id):
                self.ever_seen.update(_STRANGER.findall(actor.name))
        snapshot = current_snapshot(self.campaign.pk)
        for viewer in (self.gm, self.screen, *self.seats):
            self._check_html(viewer, "".join(snapshot.seen_by(viewer).values()))

    def _check_invariants(self):
        """Only undo can bring back what an edit or a settling has since put right."""
        if self.last_sent not in ("undo", "redo"):
            assert broken(self.table) == []

    def _open_something(self, inventor):
        viewer = inventor.pick([self.gm, self.gm, self.gm, *self.seats, *self.seats, self.screen])
        route = inventor.pick(route for route in routes.pages(f"/{viewer.kind}/<") if "/do/" not in route)
        route = inventor.pick([route, *routes.pages(f"/{viewer.kind}/<uuid:place>/preview")])
        who = inventor.anyone(viewer.plays).id
        values = {
            **dict.fromkeys(("who", "actor_id"), who),
            "entry_id": inventor.pick(self.campaign.entries.order_by("-number").values_list("pk", flat=True)[:6]),
            "encounter_id": self.campaign.encounter_id or NOBODY,
            "change": "open",
        }
        query = inventor.commands("attack")[-1][1] if route.endswith("preview") else {}
        path = routes.address(route, self.campaign, **values)
        print(viewer.kind, "opens", path, query)
        response = self.clients[viewer.name].get(path, query)
        assert response.status_code < 500
        response.getvalue()  # a download's file is closed once it has been read
        if response["Content-Type"].startswith("text/html"):
            self._check_html(viewer, response.text)
        if route.endswith("invite"):  # it saves the address that it shows
            self.rows = self._read_rows()

    def _check_html(self, viewer, html):
        assert "<x-ray" not in html, re.search(r".{0,200}<x-ray", html)[0]
        self._check_secrets(viewer, html)

    def _check_secrets(self, viewer, text):
        for name in () if viewer.gm else set(_STRANGER.findall(text)) - self.ever_seen:
            raise AssertionError(
                f"A {viewer.kind} was told of someone hidden: {re.search(f'.{{0,200}}{name}.*', text)[0]}"
            )

    def _read_rows(self):
        played = ("pk", "clock", "switches", "house_rules", "adventures", "encounter_id")
        state = {row["pk"]: row for row in Campaign.objects.values(*played)}
        for model in (Character, Craft, Encounter):
            state |= {row["id"]: row | _NOT_UNDONE for row in model.objects.exclude(**_TEMPLATES[model]).values()}
        return {
            "state": state,
            "counter": Campaign.objects.values_list("counter").get(),
            "log": list(self.campaign.entries.values_list("stamp", "status")),
            "pending": list(self.campaign.pending.values()),
        }


_NOT_UNDONE = {"version": None, "ping": None}
_TEMPLATES = {Character: {"role__in": ("template", "draft")}, Craft: {"role": "template"}, Encounter: {}}
