"""What a campaign has to offer a hero: the catalogue's wares, and the powers that can be learnt."""

from typing import Any, NamedTuple
from uuid import UUID

from campaign import models
from campaign.db.sheets import read_armour, read_item, read_power, read_weapon
from rules.state.powers import Power
from rules.state.sheet import Sheet
from rules.things.holding import Thing, as_a_thing


class Ware(NamedTuple):
    id: str
    name: str
    shelf: str
    price: int | None
    goods: Thing


class Lesson(NamedTuple):
    power: Power
    needs: tuple[str, ...]  # the powers that must come first, and that the sheet lacks


def wares_of(campaign: models.Campaign) -> list[Ware]:
    def rows(model: Any) -> list[Any]:
        return list(model.objects.filter(campaign=campaign).order_by("name"))

    shelves = {
        "Gear": [(row, as_a_thing(read_item(row))) for row in rows(models.CatalogueItem)],
        "Weapons": [(row, Thing("", weapon=read_weapon(row))) for row in rows(models.CatalogueWeapon)],
        "Armour": [(row, Thing("", armour=read_armour(row))) for row in rows(models.CatalogueArmour) if not row.hide],
    }
    return [Ware(str(row.pk), row.name, shelf, row.price, goods) for shelf in shelves for row, goods in shelves[shelf]]


def lessons_for(campaign: models.Campaign, sheet: Sheet) -> list[Lesson]:
    known = {UUID(power.id) for power in sheet.powers}
    rows = [row for row in models.Power.objects.filter(campaign=campaign) if row.pk not in known]
    unlearned = {row.name.casefold() for row in rows} if campaign.rules.power_prerequisites else set()
    return [
        Lesson(read_power(row), tuple(name for name in row.prerequisites if name.casefold() in unlearned))
        for row in rows
    ]
