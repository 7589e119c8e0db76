"""What goes out comes back the same."""

import io
import re
from uuid import UUID

import openpyxl
import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campaign.db.sheets import character_sheet, craft_sheet, read_species
from campaign.exchange.readers.formats import file_text, read_text
from campaign.exchange.storage.fitting import fit_to_campaign
from campaign.exchange.storage.saving import save_readings
from campaign.models import Campaign, Character, Craft, Species
from campaign.starter import add_demo_party, create_campaign
from combat.storage.campaign_restore import restore_campaign
from rules.base.values import decode
from rules.guide.rules_file import read_rules_file
from rules.state.rule import Rule
from tests.releases import EVERY_RELEASE, campaign_file

FIRST_RELEASE, *LATER_RELEASES = EVERY_RELEASE
NOTES = "DEXTERITY 9D\n\n> **Not** a stat: Hull: 3D\n  =1+1"
NAMES = st.text(st.sampled_from("aAbDé 3-+=@.,;:()[]*_#|\"'<>/&"), min_size=1, max_size=20).map(
    lambda name: " ".join(name.split()) or "Move"
)


def sheet(row):
    read = craft_sheet(row) if isinstance(row, Craft) else character_sheet(row)
    lists = ("weapons", "armour", "powers", "items")
    parts = {part: [item.but(id="") for item in getattr(read, part)] for part in lists}
    parts["species"] = read.species and read.species.but(id="")
    return row.name, read.but(**parts), row.character_points, row.force_points, row.dark_side_points


def imported(data, campaign):
    readings = read_text(file_text(data))
    fit_to_campaign(readings, campaign)
    assert [warning for reading in readings for warning in reading.warnings] == []
    rows = save_readings(campaign_id=campaign.pk, readings=readings, role="npc", existing="add")
    return [type(row).objects.get(pk=row.pk) for row in rows]


@pytest.fixture
def stocked(gm):
    campaign = create_campaign(gm=gm, name="Stocked")
    add_demo_party(campaign)
    odd = Character.objects.create(
        campaign=campaign, name="=Ko (the 3D), Jr.", kind="@home: -", notes=NOTES, gear="+1 blaster pistol\nrope"
    )
    odd.skills.create(name="juggling", code="4D", attribute="dexterity", needs_freedom=True)
    odd.skills.create(name="sensor", code="1D+1")
    odd.weapons.create(name="Blaster pistol", damage="4D", accuracy=False, linked=2, scale="speeder", stun=True)
    odd.weapons.create(name="2 Club (ion), old", damage="STR-1", maximum="5D", difficulty=4, fire_control="0D+1")
    odd.weapons.create(name="Bow", damage="3D/1D", blast_radius="1.5/3", ranges="5/10/2000", ammunition=0)
    odd.armour.create(name="Fur", hide=True, energy="0D+2", penalty="0D+1")
    odd.armour.create(name="Cloak")
    odd.armour.create(name="Mail", physical="1D", covers="head, arms", stowed=True, abilities="Personal shield, Shiny")
    odd.weapons.create(name="Fang", kind="melee", damage="STR+1D", abilities="Venom")
    odd.items.create(name="3D viewer (old)", quantity=3, notes="Move: 5", abilities="Combat stim")
    odd.items.create(name="Blaster pistol", notes="broken")
    odd.species = Species.objects.create(
        campaign=campaign, name="Ko'Ulb (3D)", strength="0D+2/7D", move=0, abilities="Frenzy, Smells fear", story=NOTES
    )
    odd.credits, odd.abilities, odd.techniques = 123_456_789, "Regrowth, Keen senses, Lucky", "elbow, sweep"
    odd.save()
    Craft.objects.create(
        campaign=campaign, name="Hulk", abilities="Regrowth", crew_gunnery="3D", crew_perception="4D", speed="Adrift"
    )
    systems = {"hyperdrive": 0.5, "nav_computer": False, "focus": "3/0D+1", "crew_size": 37_085, "skeleton_crew": 40}
    barge = Craft.objects.create(
        campaign=campaign, name="Barge", space=0, move=1200, speed="560 km/h", notes="Scan: 9/1D", **systems
    )
    barge.mounts.create(
        name="Grapple", damage="2D", ranges="0.5/150/300 units", tractor=True, battery=12, abilities="Venom"
    )
    barge.mounts.create(name="Tractor mine", damage="2D", ranges="0.1/0.3/1.2 units", scale="character")
    return campaign


def test_every_sheet_comes_back_from_its_stat_block(stocked, gm_client):
    rows = [*Character.objects.all(), *Craft.objects.all()]
    blocks = [gm_client.get(reverse("stat-block", args=[stocked.pk, row.pk]), {"format": "txt"}) for row in rows]
    copies = imported(b"\n".join(block.content for block in blocks), stocked)
    for copy, row in zip(copies, rows, strict=True):
        assert sheet(copy) == sheet(row)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("table", [Character, Craft])
def test_every_sheet_comes_back_from_a_spreadsheet(stocked, gm_client, extension, table):
    rows = list(table.objects.exclude(role="archetype").order_by("name", "pk"))
    file = gm_client.get(reverse("spreadsheet", args=[stocked.pk]), {"format": extension, "of": table.__name__.lower()})
    copies = imported(file.content, stocked)
    assert [(sheet(row), row.role) for row in copies] == [(sheet(row), row.role) for row in rows]


@pytest.mark.parametrize("table", [Character, Craft])
def test_namesakes_have_one_order_in_a_spreadsheet_however_they_are_stored(campaign, gm_client, table):
    for number in (2, 3, 1):
        table.objects.create(pk=UUID(int=number), campaign=campaign, name="Twin", role="npc", notes=f"Note {number}")
    file = gm_client.get(reverse("spreadsheet", args=[campaign.pk]), {"format": "csv", "of": table.__name__.lower()})
    assert re.findall(r"Note (\d)", file.text) == ["1", "2", "3"]


def test_a_stat_block_brings_its_species_to_a_table_that_lacks_it(stocked, gm, gm_client):
    odd, elsewhere = Character.objects.get(name__startswith="=Ko"), Campaign.objects.create(gm=gm, name="Elsewhere")
    block = gm_client.get(reverse("stat-block", args=[stocked.pk, odd.pk]), {"format": "txt"}).content
    copies = [*imported(block, elsewhere), *imported(block, elsewhere)]
    assert [sheet(copy) for copy in copies] == [sheet(odd)] * 2
    assert (elsewhere.species_set.count(), Campaign.objects.get(pk=elsewhere.pk).house_rules) == (1, [])


@pytest.mark.parametrize(("old", "new"), [("\n", "  \n"), ("Top Move", "Top\N{NO-BREAK SPACE}Move")])
def test_a_species_survives_the_spaces_that_a_mail_program_adds(old, new):
    block = "Ko\nSpecies: Ulb\nDEXTERITY 3D\nAbout the species:\n> Strength: 2D/6D\n> Top Move: 14\n"
    (reading,) = read_text(block.replace(old, new))
    assert (reading.own_species.attribute_ranges, reading.own_species.top_move) == ({"strength": ["2D", "6D"]}, 14)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_species_come_back_from_a_spreadsheet(stocked, gm, gm_client, extension):
    file = gm_client.get(reverse("spreadsheet", args=[stocked.pk]), {"format": extension, "of": "species"})
    copies = imported(file.content, Campaign.objects.create(gm=gm, name="Elsewhere"))
    assert [read_species(row).but(id="") for row in copies] == [
        read_species(row).but(id="") for row in stocked.species_set.all()
    ]


@pytest.mark.parametrize("name", ["blocks.txt", "characters.csv", "craft.csv"])
def test_what_the_first_release_exported_still_imports(gm, name):
    campaign = create_campaign(gm=gm, name="Later")
    copies = {row.name: row for row in imported((FIRST_RELEASE / name).read_bytes(), campaign)}
    if name != "craft.csv":
        vessa = character_sheet(copies["Vessa Orin"])
        assert (vessa.force_sensitive, vessa.weapons[0].name, bool(vessa.powers)) == (True, "Lightsaber", True)
    if name != "characters.csv":
        assert len(craft_sheet(copies["Late Fee"]).weapons) == 3


@pytest.mark.parametrize("release", LATER_RELEASES, ids=lambda path: path.name)
def test_what_a_later_release_exported_is_what_its_campaign_holds(gm, release):
    campaign = restore_campaign(gm=gm, content=campaign_file(release).read_bytes())
    hero = campaign.character_set.get(name__startswith="Vessa Orin", role="player")
    sheets = [sheet(row) for table in (Character, Craft) for row in table.objects.all()]
    species = [read_species(row).but(id="") for row in Species.objects.all()]
    for name in "blocks.txt", "characters.csv", "characters.xlsx", "craft.csv":
        copies = [sheet(row) for row in imported((release / name).read_bytes(), campaign)]
        assert (len(copies) > 2, [copy for copy in copies if copy not in sheets]) == (True, [])

    (copy,) = imported((release / "character.json").read_bytes(), campaign)
    assert (sheet(copy)[1], copy.portrait.jpeg) == (sheet(hero)[1].but(notes=""), hero.portrait.jpeg)
    copies = imported((release / "species.csv").read_bytes(), Campaign.objects.create(gm=gm, name="Elsewhere"))
    assert [read_species(row).but(id="") for row in copies] == species
    rules = read_rules_file((release / "house-rules.toml").read_bytes())
    assert rules.rules == decode(campaign.house_rules, tuple[Rule, ...])
    assert rules.switches.items() >= campaign.switches.items()


def test_any_name_comes_back(campaign, gm_client):
    @given(NAMES, NAMES, st.sampled_from(["txt", "csv"]))
    def check(name, item, extension):
        Character.objects.all().delete()
        row = Character.objects.create(campaign=campaign, name=name, kind=item)
        row.weapons.create(name=item, damage="4D")
        row.armour.create(name=item, physical="1D")
        url = reverse("stat-block", args=[campaign.pk, row.pk])
        url = url if extension == "txt" else reverse("spreadsheet", args=[campaign.pk])
        (copy,) = imported(gm_client.get(url, {"format": extension}).content, campaign)
        assert sheet(copy) == sheet(row)

    check()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_template_imports(campaign, gm_client, extension):
    file = gm_client.get(reverse("spreadsheet-template", args=[campaign.pk]), {"format": extension})
    assert [row.name for row in imported(file.content, campaign)] == ["Dock guard"]


def test_text_is_never_a_formula(campaign, gm_client):
    Character.objects.create(campaign=campaign, name="=1+1", notes="@SUM(A1)")
    url = reverse("spreadsheet", args=[campaign.pk])
    row = gm_client.get(url, {"format": "csv"}).text.splitlines()[1]
    assert (row.startswith("'=1+1,"), row.endswith(",'@SUM(A1)")) == (True, True)
    cell = openpyxl.load_workbook(io.BytesIO(gm_client.get(url).content)).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_the_printed_sheet_leaves_out_the_gm_s_notes_unless_asked(campaign, gm_client):
    row = Character.objects.create(campaign=campaign, name="<b>Ko</b>", notes="A spy", strength="3D+2")
    url = reverse("print-sheet", args=[campaign.pk, row.pk])
    page = gm_client.get(url).text
    assert ("3D+2" in page, "A spy" in page, "<b>Ko" in page) == (True, False, False)
    assert "A spy" in gm_client.get(url + "?notes").text


@pytest.mark.parametrize("route", ["stat-block", "print-sheet", "spreadsheet", "spreadsheet-template"])
def test_only_the_campaign_s_gm_may_export(campaign, client, other_gm, route):
    actor = [] if route.startswith("spread") else [Character.objects.create(campaign=campaign, name="Ko").pk]
    assert client.get(reverse(route, args=[campaign.pk, *actor])).status_code == 302
    client.force_login(other_gm)
    assert client.get(reverse(route, args=[campaign.pk, *actor])).status_code == 404
    if actor:
        own = other_gm.campaigns.create(name="Core")
        assert client.get(reverse(route, args=[own.pk, *actor])).status_code == 404
