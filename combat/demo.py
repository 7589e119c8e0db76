"""A campaign that is ready to play."""

from typing import Any

from django.db import transaction

from campaign.models import Campaign, Character, Craft
from campaign.starter import add_demo_party, create_campaign
from combat.commands import run_command
from combat.commands.form import Form
from combat.storage.encounters import create_encounter
from combat.storage.unit_of_work import UnitOfWork
from combat.viewers import Viewer

_AMBUSH = (
    "The party's contact never came. Droids step out from behind the fuel tanks, at medium range.\n"
    "Crates by the ramp give half cover. A sniper lies hidden on the tower: tap them, then “Act now”."
)
_BLOCKADE = (
    "Ion fighters close in from ahead, under orders to take the freighter whole.\n"
    "Dex flies, Flint has the guns and Vessa the shields. The fighters break off when two are down."
)


@transaction.atomic
def create_demo(*, gm: Any) -> Campaign:
    campaign = create_campaign(gm=gm, name="Outer Rim Sieges", era="19 BBY")
    add_demo_party(campaign)
    campaign.refresh_from_db()
    work = UnitOfWork(campaign)
    rows = (*Character.objects.filter(campaign=campaign), *Craft.objects.filter(campaign=campaign))
    named = {row.name: row.pk for row in rows}
    stations = {"Vessa Orin": "shields", "Sergeant Flint": "gunner", "Dex Marrow": "pilot"}
    heroes, sides = [named[name] for name in stations], ["Republic", "Separatists"]
    ambush = create_encounter(campaign=campaign, name="Ambush at the landing pad", sides=sides, notes=_AMBUSH)
    blockade = create_encounter(campaign=campaign, name="Running the blockade", sides=sides, notes=_BLOCKADE)

    def do(kind: str, **fields: object) -> None:
        run_command(work, Viewer("gm", campaign), kind, Form(fields))

    do("add", encounter=blockade.pk, side=sides[0], actors=[*heroes, named["Late Fee"]])
    for name, station in stations.items():
        do("board", encounter=blockade.pk, who=named[name], craft=named["Late Fee"], station=station, free=True)
    do("add", encounter=blockade.pk, side=sides[1], actors=named["Ion fighter"], count=3)
    do("add", encounter=ambush.pk, side=sides[0], actors=heroes)
    do("add", encounter=ambush.pk, side=sides[1], actors=named["Heavy droid"])
    do("add", encounter=ambush.pk, side=sides[1], actors=named["Battle droid"], count=6)
    do("add", encounter=ambush.pk, side=sides[1], actors=named["Sniper"], hidden=True)
    do("open-encounter", encounter=ambush.pk)
    # The setting-up is not the GM's own doing, so it is not theirs to read or undo.
    campaign.entries.all().delete()
    work.close()
    return campaign
