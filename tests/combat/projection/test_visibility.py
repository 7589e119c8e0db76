"""The projection alone decides who sees what. test_secrets.py holds what it decides."""

import re

import msgspec
from django.db.models import Model, QuerySet
from jinja2 import Template

from combat.projection import rendering
from combat.storage.cache import Cache
from combat.viewers import Viewer
from rules.state.actor import Actor
from rules.state.fight import Fight
from rules.state.table import Table
from tests.combat import routes
from tests.services import ROOT

UNPROJECTED = (Table, Fight, Actor, Viewer, Model, QuerySet)


def mentions(folder, files, pattern):
    paths = sorted((ROOT / folder).rglob(files))
    assert paths
    return [(path.name, found) for path in paths for found in re.findall(pattern, path.read_text())]


def unprojected(value):
    if isinstance(value, UNPROJECTED):
        return [type(value).__name__]
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = [*value, *value.values()]
    return [name for each in value for name in unprojected(each)] if isinstance(value, list | tuple) else []


def test_no_view_decides_who_sees_what():
    deciding = (
        r"(?<!projection)(?<!rules)\.(?:gm|plays|secret|hidden|open_dice)\b|\b(?:listed|public)=|\bsees_\w+|\bknows_\w+"
    )
    assert mentions("combat/views", "*.py", deciding) == []


def test_no_template_reads_the_table_or_the_viewer():
    assert mentions("templates/jinja", "*.html", r"\b(?:table|viewer)\.[a-z]\w*") == []


def test_a_player_s_templates_are_handed_only_projected_values(game, phone_client, monkeypatch):
    phone = phone_client(game.start().seat("Vessa Orin"))
    game.do("give-turn", "Vessa Orin")
    game.do("roll", "Vessa Orin", skill="search")
    who, handed, render = game.id("Vessa Orin"), {}, Template.render

    def watched(template, values):
        handed.setdefault(template.name, []).extend(unprojected(values))
        return render(template, values)

    monkeypatch.setattr(Template, "render", watched)
    monkeypatch.setattr(rendering, "_rendered", Cache(most=1_000_000))
    attack = {"who": who, "weapon": game["Vessa Orin"].weapons[0].id, "targets": game.id("Heavy droid")}
    for route in (*routes.pages("/seat/<"), *routes.pages("/screen/<")):
        phone.get(routes.address(route, game.campaign, who=who, entry_id=game.last.pk, action="none"), attack)
    assert {"actor/actions.html", "play/preview.html", "play/entry.html", "seat/act.html"} <= handed.keys()
    assert {name: raw for name, raw in handed.items() if raw and not name.startswith("gm/")} == {}
