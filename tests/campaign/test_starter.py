import pytest
from django.apps import apps

from campaign.db.sheets import character_sheet, craft_sheet, read_sheets
from campaign.models import Character, Craft, Power
from campaign.starter import add_demo_party, create_campaign
from rules.base.switches import PRESETS, for_new_campaign
from rules.state.powers import Special
from rules.state.skills import FORCE_SKILLS


@pytest.fixture
def demo(gm):
    campaign = create_campaign(gm=gm, name="Sieges", era="19 BBY")
    add_demo_party(campaign)
    return campaign


@pytest.mark.parametrize("preset", PRESETS)
def test_a_campaign_keeps_its_presets_switches(gm, preset):
    campaign = create_campaign(gm=gm, name="Sieges", preset=preset)
    campaign.refresh_from_db()
    assert campaign.rules == for_new_campaign(preset)


def test_every_starter_row_is_valid_and_spelled_as_the_admin_would_store_it(demo):
    for model in apps.get_app_config("campaign").get_models():
        for row in model.objects.all():
            before = dict(vars(row))
            row.full_clean(exclude=[field.name for field in model._meta.fields if not field.editable])
            assert vars(row) == before


def test_every_starter_skill_and_weapon_has_dice_to_roll(demo):
    sheets = read_sheets([row.pk for model in (Character, Craft) for row in model.objects.exclude(name="Late Fee")])
    assert len(sheets) == 13 + 11 + 8 + 3
    for sheet in sheets.values():
        assert all(sheet.skill(weapon.skill).code for weapon in sheet.weapons)
        assert all(sheet.attribute_of(s.name) or s.name in (*FORCE_SKILLS, "medicine") for s in sheet.skills)


def test_every_automatic_effect_has_a_power(demo):
    assert set(Power.objects.exclude(special="").values_list("special", flat=True)) == set(Special)
    assert Power.objects.count() == 15 + 35


def test_the_party_is_a_jedi_a_sergeant_and_a_smuggler_with_a_ship_to_crew(demo):
    party = {row.name: character_sheet(row) for row in Character.objects.filter(role="player")}
    assert party.keys() == {"Vessa Orin", "Sergeant Flint", "Dex Marrow"}
    assert Special.LIGHTSABER_COMBAT in [power.special for power in party["Vessa Orin"].powers]
    assert [weapon.ammunition for weapon in party["Sergeant Flint"].weapons] == [100, 2, None]
    ship = craft_sheet(Craft.objects.get(role="player"))
    assert not ship.craft.stock_crew
    assert [(gun.arc, gun.linked, gun.pilot_fired) for gun in ship.weapons] == [
        ("turret", 1, False),
        ("front", 3, False),
        ("front", 1, True),
    ]
