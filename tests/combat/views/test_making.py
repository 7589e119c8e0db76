from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaign.db.making import players_templates, terms_for
from campaign.models import Campaign, CatalogueItem, CatalogueWeapon, Character, Draft, Power, Species
from campaign.starter import create_campaign
from combat.drafts.keeping import MOST_DRAFTS
from combat.seats import free_seat
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from rules.base.refusal import Refusal
from rules.making import budget, steps
from rules.making.bounds import faults
from tests.combat.new_player import Player
from tests.game import Game

BRUTE = "Korr\nDEXTERITY 3D, blaster 5D, STRENGTH 9D\nCharacter Points: 30\nMove: 10\nEquipment: blaster pistol (4D)"


@pytest.fixture
def player(game):
    return Player(game)


@pytest.fixture
def sent(player):
    return player.take("Freighter captain").do("skill", "blaster", "5D+1").do("send", name="Ilsa")


@pytest.fixture
def answer(game, gm_client):
    def post(change, row, **fields):
        fields = {"draft": row.pk, "version": row.version} | fields
        route = "do/approve" if change == "approve" else f"drafts/{change}"
        return gm_client.post(f"/gm/{game.campaign.pk}/{route}", fields | {"key": uuid4().hex}).json().get("refusal")

    return post


def test_every_template_is_within_bounds_with_only_skill_dice_left(game):
    templates = players_templates(game.campaign)
    assert len(templates) >= 10
    for row in templates:
        terms = terms_for(game.campaign, row)
        sheet = steps.from_template(terms.template)
        left = [str(share.left) for share in budget.shares(terms, sheet).values()]
        assert (faults(terms, sheet), left) == ([], ["6D"] if row.droid else ["0D", "7D"]), row
        assert row.droid or row.move == row.species.move


def test_the_gm_approves_and_the_player_has_the_character(game, sent, answer):
    card = game.regions()["inbox"]
    assert "Ilsa" in card
    assert "blaster 5D+1" in card
    assert "5D is not yet spent on skills" in card
    assert "Ilsa" not in [actor.name for actor in game.table.actors.values()]
    assert "Waiting for the GM" in sent.sees
    assert answer("approve", sent.row) is None
    ilsa = game["Ilsa"]
    assert (ilsa.player, ilsa.seat, ilsa.character_points, ilsa.force_points) == (True, sent.viewer.seat, 5, 1)
    assert (ilsa.sheet.kind, ilsa.sheet.credits, len(ilsa.sheet.skills)) == ("Freighter captain", 1000, 1)
    assert "Ilsa" not in game.regions()["inbox"]
    assert "no longer waiting" in answer("approve", sent.row)
    assert "not making a character" in sent.refused("skill", "blaster", "5D")


def test_a_sheet_is_sent_back_with_a_message_and_sent_again(game, sent, answer):
    assert "The GM has this sheet" in sent.refused("skill", "dodge", "4D")
    assert answer("send-back", sent.row, message="More <dodge>") is None
    assert "More &lt;dodge&gt;" in sent.sees
    assert "has not been sent" in answer("approve", sent.row)
    sent.do("skill", "dodge", "4D").do("send")
    assert "dodge 4D" in game.regions()["inbox"]


def test_approval_is_only_for_the_sheet_that_the_gm_saw(sent, answer):
    seen = sent.row
    sent.do("take-back").do("skill", "dodge", "4D").do("send")
    assert "has changed" in answer("approve", seen)


def test_approval_is_logged_undone_and_redone(game, sent):
    sheet = sent.approved().sheet
    assert game.said == "Ilsa joins the party."
    game.do("award", **{f"credits.{game.id('Ilsa')}": 50})
    game.do("undo")
    game.do("undo")
    assert "Ilsa" not in [actor.name for actor in game.table.actors.values()]
    assert ("A new character" in game.regions()["inbox"], "Waiting for the GM" in sent.sees) == (True, True)
    game.do("redo")
    game.do("redo")
    assert (game["Ilsa"].sheet, game["Ilsa"].seat) == (sheet.but(credits=1050), sent.viewer.seat)
    assert "A new character" not in game.regions()["inbox"]


def test_a_point_can_be_spent_on_a_roll_from_before_an_approval(game, sent):
    game.start().do("roll", "Dex Marrow", skill="dodge")
    roll = game.last
    sent.approved()
    game.do("spend-point", entry=roll.pk, roll=f"{game.id('Dex Marrow')}/dodge/0")
    assert (game["Ilsa"].player, game["Ilsa"].archived) == (True, False)
    game.do("undo")
    game.do("undo")
    assert "A new character" in game.regions()["inbox"]


def test_redo_does_not_approve_a_sheet_that_has_changed_since(game, sent):
    sent.approved()
    game.do("undo")
    sent.do("take-back").do("skill", "dodge", "4D").do("send")
    with pytest.raises(Refusal, match="has changed"):
        game.do("redo")
    assert str(sent.approved().sheet.skill("dodge").code) == "4D"


def test_a_draft_that_the_log_names_is_archived_and_not_deleted(game, sent, gm):
    who = sent.approved().id
    game.do("undo")
    sent.do("start-again")
    assert Character.objects.filter(pk=who, archived=True, seat=None).exists()
    with pytest.raises(Refusal, match="no longer waiting"):
        game.do("redo")
    restore_campaign(gm=gm, content=export_campaign(game.campaign.pk))


def test_undoing_an_approval_leaves_a_seat_the_draft_that_it_has_begun_since(game, sent):
    sent.approved()
    sent.take("Card sharp")
    game.do("undo")
    assert (sent.row.kind, "Ilsa" in game.regions()["inbox"]) == ("Card sharp", True)


def test_a_species_known_only_by_name_is_not_held_to_a_humans_limits(game, player):
    player.do("paste", text=BRUTE.replace("\n", "\nSpecies: Ulb\n", 1)).do("skill", "dodge", "4D").do("send")
    card = game.regions()["inbox"]
    assert ("no species Ulb" in card, "Human" in card, "on attributes" in card) == (True, False, False)
    ulb = Species.objects.create(campaign=game.campaign, name="Ulb")
    assert player.approved().sheet.species.id == str(ulb.pk)


def test_a_draft_is_seen_by_no_other_seat_and_joins_no_fight(game, sent, gm_client):
    other = game.seat("Dex Marrow")
    assert "Ilsa" not in "".join(game.regions(other).values())
    assert "Ilsa" not in Client().get(f"/join/{game.campaign.join_code}").text
    listing = gm_client.get(f"/gm/{game.campaign.pk}/add").text
    assert "Ilsa" not in listing
    assert "Card sharp" not in listing
    for who in (sent.row.pk, game.id("Card sharp")):
        with pytest.raises(Refusal):
            game.do("add", actors=who, side="Separatists")
    with pytest.raises(Refusal):
        game.do("roll", "Ilsa", by=sent.viewer, skill="blaster")


def test_the_gms_own_templates_and_other_tables_species_cannot_be_taken(game, player, gm):
    assert "no longer on offer" in player.refused("template", game.template("Trooper"))
    foreign = Species.objects.create(campaign=Campaign.objects.create(gm=gm, name="Other"), name="Ulb")
    assert "no longer on offer" in player.refused("scratch", foreign.pk)
    assert "not one of the choices" in player.do("scratch").refused("species", foreign.pk)


@pytest.mark.parametrize(
    "step",
    [
        ("attribute", "strength", "4D"),
        ("attribute", "credits", "4D"),
        ("skill", "blaster", "9D"),
        ("skill", "blaster", "lots"),
        ("skill", "control", "1D"),
        ("skill", "blaster: rifle", "4D"),
        ("force-skill", "sense"),
        ("power", "nothing"),
        ("means", "rich"),
        ("buy", "nothing", "1"),
        ("buy", "nothing", "-1"),
        ("attach", "Welder"),
        ("approve",),
        ("droid",),
    ],
)
def test_a_step_out_of_bounds_changes_nothing(player, step):
    before = player.take("Card sharp").sheet
    player.refused(*step)
    assert player.sheet == before


def test_a_name_is_needed_and_must_be_new_to_the_party(player):
    assert "a name first" in player.take("Card sharp").refused("send")
    assert "has a dex marrow already" in player.refused("send", name="dex  marrow")
    player.refused("", name="x" * 81)


def test_credits_are_rolled_once_and_gear_is_paid_for_and_refunded(game, player):
    rifle, grenade = (CatalogueWeapon.objects.get(name=name) for name in ("Blaster rifle", "Frag grenade"))
    medpac = CatalogueItem.objects.get(name="Medpac")
    bare = player.do("scratch").sheet
    assert bare.credits == 6 * 250
    player.do("buy", rifle.pk, "1").do("buy", rifle.pk, "1").do("buy", grenade.pk, "2").do("buy", medpac.pk, "1")
    sheet = player.sheet
    assert [(each.name, each.ammunition) for each in sheet.weapons] == [("Blaster rifle", 100), ("Frag grenade", 2)]
    assert (sheet.medpacs, sheet.credits) == (1, 1500 - rifle.price - 2 * grenade.price - medpac.price)
    assert "and you have" in player.refused("buy", rifle.pk, "2")
    assert "Put something back" in player.refused("means", "poor")
    CatalogueWeapon.objects.filter(pk=rifle.pk).update(price=99_999)
    for ware in (rifle, grenade, medpac):
        player.do("buy", ware.pk, "0")
    assert player.sheet == bare
    game.dice.throw = lambda: 6
    assert player.do("start-again").do("droid").do("means", "rich").sheet.credits == 6 * 400


def test_a_jedi_from_scratch_has_powers_and_a_second_force_point(game, player):
    player.do("scratch", Species.objects.get(name="Gorrum").pk).do("sensitive").do("force-skill", "sense")
    player.do("power", Power.objects.get(name="Life Detection").pk)
    assert (player.row.force_points, player.sheet.move, len(player.sheet.powers)) == (2, 11, 1)
    for page in ("who", "attributes", "skills", "force", "gear", "send"):
        assert f'id="page-{page}' in player.do("page", page).client.get(f"{player.home}make").text


def test_picks_that_are_not_made_are_kept_for_later(game, player, answer):
    player.take("Masterless pupil").do("skill", "control", "2D").do(
        "power", Power.objects.get(name="Life Detection").pk
    )
    assert answer("approve", player.do("send", name="Ilsa").row) is None
    assert game["Ilsa"].career.picks == {"control": 4}


def test_a_pasted_sheet_keeps_its_figures_and_the_gms_word_beats_the_limits(game, player, answer):
    player.do("paste", text=BRUTE + "\nRole: npc").do("send")
    card = game.regions()["inbox"]
    assert "Strength 9D is outside the Human range" in card
    assert "30 Character Points, where" in card
    assert answer("approve", player.row) is None
    assert (str(game["Korr"].sheet.attributes["strength"]), game["Korr"].player) == ("9D", True)


@pytest.mark.parametrize("text", ["", "no dice here", f"{BRUTE}\n\n{BRUTE}", BRUTE + "x" * 60_000], ids=range(4))
def test_a_paste_that_is_not_one_character_is_refused(player, text):
    player.refused("paste", text=text)
    assert Draft.objects.get().status == "blank"


def test_a_pasted_namesake_replaces_nobody(game, player):
    dex = game["Dex Marrow"]
    player.do("paste", text=BRUTE.replace("Korr", "Dex Marrow"))
    assert game["Dex Marrow"] == dex


def test_a_seat_has_one_draft_and_a_table_twelve(game, player, answer):
    player.client.post(f"{player.home}characters", {"make": "true"})
    others = [Player(game) for _ in range(MOST_DRAFTS)]
    assert Draft.objects.count() == MOST_DRAFTS
    assert "12 unfinished characters" in others[-1].joined.text
    assert answer("throw-away", player.row) is None
    assert Player(game).joined.status_code == 302


def test_a_draft_stays_with_a_seat_that_takes_a_character(game, player):
    player.take("Card sharp").client.post(f"{player.home}characters", {"characters": game.id("Dex Marrow")})
    assert "Your new character" in player.sees


def test_the_sheet_of_a_lost_phone_can_be_approved_once_its_seat_is_freed(game, player, answer):
    row = player.take("Card sharp").do("", name="Ilsa").row
    assert "has not been sent" in answer("approve", row)
    free_seat(campaign=game.campaign, seat_id=row.seat_id)
    assert answer("approve", row) is None
    assert game.seat("Ilsa").plays(game["Ilsa"])


def test_the_gm_can_keep_making_off_the_phones(game):
    Campaign.objects.update(players_make=False)
    assert "Make a character" not in Client().get(f"/join/{game.campaign.join_code}").text
    assert "the GM enters the characters" in Player(game).joined.text
    assert not game.campaign.seats.exists()


def test_a_draft_travels_in_a_campaign_file(game, sent, gm):
    comlink = CatalogueItem.objects.get(name="Comlink")
    sent.do("take-back").do("buy", comlink.pk, "1").do("send")
    restored = restore_campaign(gm=gm, content=export_campaign(game.campaign.pk))
    draft = restored.drafts.get()
    assert (draft.status, draft.template.name, draft.character.species.campaign) == (
        "sent",
        "Freighter captain",
        restored,
    )
    assert draft.bought == {str(restored.catalogueitem_set.get(name="Comlink").pk): [25]}


def test_a_player_takes_their_stat_block_to_another_table(game, gm, phone_client):
    tough = {"key": "wary", "name": "Wary", "about": "+1D to search.", "carried": {"kind": "ability"}}
    Campaign.objects.update(house_rules=[tough])
    ursine = Species.objects.create(campaign=game.campaign, name="Ursine", strength="2D/6D", abilities="Frenzy")
    columns = {"species": ursine, "abilities": "Wary", "credits": 1240, "notes": "A spy", "own_notes": "Owes <Flint>"}
    Character.objects.filter(name="Dex Marrow").update(**columns)
    phone, address = phone_client(game.seat("Dex Marrow")), f"/seat/{game.campaign.pk}/actor/{game.id('Dex Marrow')}"
    paper, file = phone.get(f"{address}/print").text, phone.get(f"{address}/download?format=txt").content
    assert all(words in paper for words in ("Ursine", "Bare-handed blows", "1240", "Owes &lt;Flint&gt;"))
    assert ("A spy" in paper, b"A spy" in file, "/gm/" in paper) == (False, False, False)

    there = Game(create_campaign(gm=gm, name="There"), game.dice)
    visitor = Player(there).do("paste", file=SimpleUploadedFile("dex.txt", file)).do("send")
    there.campaign.refresh_from_db()
    assert (there.campaign.house_rules, there.campaign.species_set.filter(name="Ursine").exists()) == ([], False)
    assert all(words in there.regions()["inbox"] for words in ("The species Ursine", "The ability Wary"))
    visitor.approved()

    def figures(actor):
        lists = ("weapons", "armour", "items")
        parts = {part: [each.but(id="") for each in getattr(actor.sheet, part)] for part in lists}
        return actor.sheet.but(notes="", species=actor.sheet.species.but(id=""), **parts), actor.character_points

    assert figures(there["Dex Marrow"]) == figures(game["Dex Marrow"])
    assert (visitor.row.own_notes, there.campaign.own_rules[0].about) == ("Owes <Flint>", "+1D to search.")
