"""Writes this version's fixtures: `scripts/test sqlite tests/combat/make_release.py`. No other run collects it."""

import gzip
import json
import tomllib
from io import BytesIO

from django.core.management import call_command
from PIL import Image

from campaign.db.locking import editing
from campaign.db.portraits import set_portrait
from campaign.db.retyping import Retyping
from campaign.maps.library import maps_of
from campaign.models import Character, Craft
from campaign.web.pictures import make_portrait
from combat.models import Status
from combat.storage import unit_of_work
from rules.base.values import encode
from rules.engine.action import ACTIONS
from rules.state.library import library
from tests.combat.new_player import Player
from tests.combat.random_commands import KINDS
from tests.combat.random_play import RandomPlay
from tests.combat.random_rules import saving
from tests.combat.stored_schema import schema_now, write_schema
from tests.releases import RELEASES
from tests.scripted import ScriptedDice
from tests.services import ROOT

# Of every name. Not markup, which the reader of stat blocks would take off.
ENDING = "é"
VESSA, FLINT, SKIFF = (name + ENDING for name in ("Vessa Orin", "Sergeant Flint", "Patrol skiff 1"))
HOUSE_RULES = ("session-boost-points", "shields-recharge", "trade-aim-for-damage")
OWN_RULE = {"name": "Keep your head down", "when": {"roll": ["attack"], "target": ["prone"]}, "add": {"dice": "-1D"}}


def test_make_release(transactional_db, game, gm_client, phone_client, monkeypatch, tmp_path):
    """Every kind of command is in the log, every table has rows, and the game is left in mid-question."""
    folder = RELEASES / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert not folder.exists(), "A release's fixtures never change. Raise the version first."
    dice = ScriptedDice(seed="release")
    monkeypatch.setattr(unit_of_work, "new_dice", lambda: dice)
    with editing(game.campaign.pk):
        retyping = Retyping(game.campaign.pk, [])
        Character.objects.filter(name="Vessa Orin").update(credits=100)
        retyping.done()
    play = RandomPlay(game, gm_client, phone_client, preset="house", seed="release", markup=ENDING)
    # It waits for the evening. Undone, it would leave a draft, on which no old entry can be resolved again.
    play.done["approve"] = 1
    play.carry_out_every_kind()
    assert sorted(play.done) == KINDS
    log_every_action(play)
    play.undo_everything()
    an_evening(game)
    play.send("start", {}, play.gm)
    while game.campaign.entries.filter(status=Status.DONE).count() < 50 or not game.campaign.pending.exists():
        play.step(surprising=False)

    files = downloads(game, gm_client, phone_client(play.seats[0]))
    tables = json.loads(gzip.decompress(files["campaign.json.gz"]))["tables"]
    assert ACTIONS.keys() - {entry["kind"] for entry in tables["log"]} == set()
    assert [name for name, rows in tables.items() if not rows] == []
    call_command("backup", tmp_path / "backup")
    files["backup.sqlite3.gz"] = gzip.compress((tmp_path / "backup").read_bytes())
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    write_schema(folder, schema_now())


def log_every_action(play):
    """One that was carried out may have asked a question, and then been cancelled."""
    for kind in sorted(ACTIONS.keys() - {"approve"}):
        for _ in range(100):
            if play.campaign.entries.filter(kind=kind).exists():
                break
            play.attempt(kind)
            play.step(surprising=False)


def an_evening(game):
    """What random play may or may not leave standing."""

    def open_encounter(name):
        game.do("open-encounter", encounter=game.campaign.encounters.get(name__contains=name).pk)

    rules = {key: encode(library()[key]) for key in HOUSE_RULES} | {"head-down": OWN_RULE}
    game.do("house-rules", **saving(game.table, rules))
    picture = BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    set_portrait(Character.objects.get(pk=game.id(VESSA)), make_portrait(BytesIO(picture.getvalue())))
    game.do("award", **{f"character_points.{game.id(VESSA)}": 30, f"credits.{game.id(VESSA)}": 500})
    game.do("raise", VESSA, what="swimming")
    game.do("pass-time", amount=30, unit="days")
    game.do("buy", VESSA, ware=game.campaign.catalogueitem_set.get(name="Glow rod").pk)
    Player(game).do("droid").do("send", name="Unit 9").approved()
    Player(game).do("droid").do("send", name="Unit 10")
    for name in "blockade", "canyon":
        open_encounter(name)
        game.do("start")
        game.do("choose-order", choice="first")
    game.do("give-turn", SKIFF)
    game.do("travel", SKIFF, everyone="true")
    open_encounter("Ambush")
    pad = maps_of(game.campaign.pk).get(name="Landing pad").pk
    game.do("change-map", map=pad, name="Pad 7")
    game.do("use-map", map=pad, fogged="true")
    game.do("paint-fog", points=[10, 10, 20, 15], radius=6)


def downloads(game, gm, phone):
    home, hero = f"/gm/{game.campaign.pk}/", game.id(VESSA)
    blocks = (hero, game.id(FLINT), Craft.objects.get(name__startswith="Late Fee").pk)
    addresses = {
        "campaign.json.gz": "export?compressed",
        "characters.csv": "spreadsheet?format=csv",
        "characters.xlsx": "spreadsheet?format=xlsx",
        "craft.csv": "spreadsheet?format=csv&of=craft",
        "species.csv": "spreadsheet?format=csv&of=species",
        "house-rules.toml": "house-rules.toml",
    }
    return {name: gm.get(home + address).getvalue() for name, address in addresses.items()} | {
        "blocks.txt": b"\n".join(gm.get(f"{home}stat-block/{who}?format=txt").content for who in blocks),
        "character.json": phone.get(f"/seat/{game.campaign.pk}/actor/{hero}/download").content,
    }
