"""A campaign to play in a test, by name and through the real commands."""

from campaign.models import Character, Craft
from combat.commands import carry_out
from combat.commands.form import Form
from combat.models import Status
from combat.projection.snapshot import current_snapshot
from combat.seats import take_seat
from combat.storage import unit_of_work
from combat.storage.log import read_story
from combat.storage.rows import load_table
from combat.viewers import Viewer, find_viewer, seat_cookie
from rules.core.turns import due
from rules.state.story import headline
from tests.scripted import ScriptedDice


def script_dice(monkeypatch, **options):
    dice = ScriptedDice(**options)
    monkeypatch.setattr(unit_of_work, "new_dice", lambda: dice)
    return dice


class Game:
    """`run` calls whatever saves: a browser test passes the server's, so that pages get the push."""

    def __init__(self, campaign, dice, run=lambda function, **kwargs: function(**kwargs)):
        self.campaign, self.dice, self.run = campaign, dice, run
        self.tokens = {}

    @property
    def table(self):
        self.campaign.refresh_from_db()
        return load_table(self.campaign, self.campaign.encounter_id)

    @property
    def moment(self):
        self.campaign.refresh_from_db()
        return self.campaign.moment

    @property
    def due(self):
        table = self.table
        return table.actors[due(table)].name if due(table) else None

    @property
    def last(self):
        return self.campaign.entries.filter(status=Status.DONE).last()

    @property
    def said(self):
        return headline(read_story(self.last)).text

    def __getitem__(self, name):
        who = self.id(name)
        self.campaign.refresh_from_db()
        return load_table(self.campaign, self.campaign.encounter_id, [who]).actors[who]

    def id(self, name):
        """Whoever has that name on the table, or else in the campaign."""
        for actor in self.table.actors.values():
            if actor.name == name:
                return actor.id
        rows = (model.objects.filter(campaign=self.campaign, name=name).first() for model in (Character, Craft))
        return str(next(filter(None, rows)).pk)

    def template(self, name):
        rows = (
            model.objects.filter(campaign=self.campaign, name=name, role="template") for model in (Character, Craft)
        )
        return str(next(row for found in rows for row in found).pk)

    def weapon(self, owner, name):
        return next(weapon.id for weapon in self[owner].weapons if weapon.name == name)

    def seat(self, *names):
        token = self.run(take_seat, campaign=self.campaign, token="", characters=[self.id(name) for name in names])
        viewer = find_viewer("seat", self.campaign.pk, user=None, cookies={seat_cookie(self.campaign.pk): token})
        self.tokens[viewer.seat] = token
        return viewer

    def do(self, kind, who=None, /, *, by=None, key="", **fields):
        self.campaign.refresh_from_db()
        fields |= {"who": self.id(who)} if who else {}
        self.run(carry_out, viewer=by or Viewer("gm", self.campaign), kind=kind, form=Form(fields), key=key)

    def start(self, *, heroes=20, droids=4, choice="first"):
        self.dice.queue("initiative", heroes, droids)
        self.do("start")
        self.do("choose-order", choice=choice)
        return self

    def attack(self, who, *targets, weapon=None, **fields):
        weapon = self.weapon(who, weapon) if weapon else self[who].weapons[0].id
        targets = [self.id(target) for target in targets]
        self.do("attack", who, weapon=weapon, targets=targets, **{"band": "medium"} | fields)

    def answer(self, choice="", *, by=None, **fields):
        pending = self.campaign.pending.first()
        self.do("answer", by=by, pending=pending.pk, question=pending.asked[0].key, answer=choice, **fields)

    def skip_to(self, name):
        while self.due != name:
            self.do("end-turn", self.due)

    def regions(self, viewer=None):
        self.campaign.refresh_from_db()
        return current_snapshot(self.campaign.pk).seen_by(viewer or Viewer("gm", self.campaign))
