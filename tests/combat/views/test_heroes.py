"""A hero's own pages, and the commands behind them, on real rows."""

import re

import pytest

from campaign.db.locking import editing
from campaign.exchange.readers.formats import read_text
from campaign.exchange.storage.fitting import fit_to_campaign
from campaign.exchange.storage.saving import save_readings
from campaign.models import CatalogueItem, CatalogueWeapon, Character, Power, Skill
from combat.projection.ledger import ledger_of
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.viewers import Viewer
from rules.base.refusal import Refusal
from tests.campaign.admin.conftest import Page
from tests.game import Game

DEX, VESSA = "Dex Marrow", "Vessa Orin"


@pytest.fixture
def seat(game):
    game.do("roll", DEX, skill="con")
    each = {"credits": 1000, "character_points": 20}
    awards = {f"{field}.{game.id(name)}": amount for name in (DEX, VESSA) for field, amount in each.items()}
    game.do("award", reason="the raid", ends_the_adventure=True, **awards)
    return game.seat(DEX, VESSA)


def page(client, game, name, who=DEX, kind="seat", **query):
    response = client.get(f"/{kind}/{game.campaign.pk}/actor/{game.id(who)}/{name}", query)
    assert response.status_code == 200
    return response.text


def sheets(campaign):
    rows = Character.objects.filter(campaign=campaign)
    return [
        list(rows.order_by("pk", *columns).values_list("credits", "character_points", "career", *columns))
        for columns in (["skills__code"], ["items__name"], ["weapons__name"], ["powers__name"])
    ]


def ledger(game, seat):
    return list(ledger_of(Viewer("seat", game.campaign, seat.seat), game[DEX]))


def test_two_phones_cannot_spend_the_same_points(game, seat, phone_client):
    had = game[DEX].character_points
    form = dict(
        re.findall(
            r'name="(\w+)" value="([^"]*)"',
            page(phone_client(seat), game, "raise", what="con").split('data-command="raise"')[1],
        )
    )
    game.do("raise", by=seat, **form)
    with pytest.raises(Refusal, match="Nothing was spent"):
        game.do("raise", by=seat, **form)
    assert (had - game[DEX].character_points, str(game[DEX].sheet.skill("con").code)) == (int(form["cost"]), form["to"])


def test_the_server_sets_the_price_and_the_goods(game, seat):
    pistol = CatalogueWeapon.objects.get(name="Blaster pistol")
    game.do("buy", DEX, by=seat, ware=pistol.pk, listed_at=0, new_id=pistol.pk)
    sheet = game[DEX].sheet
    assert (sheet.credits, sheet.weapons[-1].name) == (500, "Blaster pistol")
    assert sheet.weapons[-1].id != str(pistol.pk)
    with pytest.raises(Refusal, match="not for sale"):
        game.do("buy", DEX, by=seat, ware=CatalogueWeapon.objects.get(name="Lightsaber").pk, listed_at=1)


def test_it_all_undoes_and_travels_in_a_campaign_file(game, seat, gm):
    before = sheets(game.campaign)
    power = Power.objects.create(campaign=game.campaign, name="Calm", control="Easy")
    steps = [
        ("raise", DEX, {"what": "swimming"}),
        ("raise", VESSA, {"what": "control", "teacher": True}),
        ("pass-time", None, {"amount": 30, "unit": "days"}),
        ("learn", VESSA, {"power": power.pk}),
        ("buy", DEX, {"ware": CatalogueItem.objects.get(name="Glow rod").pk, "quantity": 3}),
        ("give", DEX, {"thing": game[DEX].weapons[0].id, "target": game.id(VESSA)}),
        ("raise", DEX, {"what": "dodge"}),
    ]
    for kind, who, fields in steps:
        game.do(kind, who, **fields)
    assert "Calm" in [each.name for each in game[VESSA].sheet.powers]
    copy = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    assert (copy[DEX].career, copy[DEX].sheet.items[-1].title) == (game[DEX].career, "Glow rod ×3")
    assert [line.sums for line in ledger(copy, seat)] == [line.sums for line in ledger(game, seat)]
    for _ in steps:
        game.do("undo")
    assert sheets(game.campaign) == before


def test_a_power_waits_for_its_prerequisites(game, seat, phone_client):
    Power.objects.create(campaign=game.campaign, name="First", control="Easy")
    second = Power.objects.create(campaign=game.campaign, name="Second", control="Easy", needs="First")
    assert "Second takes First first" in page(phone_client(seat), game, "raise", VESSA, power=second.pk)
    with pytest.raises(Refusal, match="takes First first"):
        game.do("learn", VESSA, by=seat, power=second.pk, needs="")


@pytest.mark.parametrize(
    ("what", "told"),
    [
        ("con", "Con is now 5D. It can rise again"),
        ("Blaster:  Carbine", "It is paid for."),
        ("sensitivity", "Dex Marrow is Force-sensitive."),
    ],
)
def test_the_page_confirms_a_rise_and_does_not_refuse_the_next(game, seat, phone_client, what, told):
    game.do("raise", DEX, by=seat, what=what)
    shown = page(phone_client(seat), game, "raise", what=what)
    assert (f'class="ok">{told}' in shown, "A new specialisation" in shown) == (True, what == "con")


def test_a_power_is_described_and_the_phone_says_when_it_can_be_learned(game, seat, phone_client):
    power, phone = Power.objects.get(name="Life Sense"), phone_client(seat)
    assert power.notes in page(phone, game, "raise", VESSA, power=power.pk)
    game.do("raise", VESSA, by=seat, what="picks", teacher=True)
    game.do("pass-time", amount=5, unit="days")
    assert "1 pick towards a new power" in game.regions(seat)["banner"]
    assert "A new power" in page(phone, game, "raise", VESSA)
    game.do("learn", VESSA, by=seat, power=power.pk)
    assert "Vessa Orin knows Life Sense." in page(phone, game, "raise", VESSA, power=power.pk)


def test_the_ledger_comes_to_the_sheet_whatever_happened(game, seat):
    game.do("raise", DEX, by=seat, what="con")
    with editing(game.campaign.pk):
        Character.objects.filter(name=DEX).update(credits=700)
    game.do("part-with", DEX, by=seat, thing="credits", quantity=50, reason="a bribe")
    game.do("part-with", DEX, by=seat, thing="credits", quantity=1)
    game.do("undo")
    game.do("roll", DEX, skill="dodge")
    game.do("spend-point", by=seat, entry=game.last.pk, roll=f"{game.id(DEX)}/dodge/0")
    game.do("award", secret=True, reason="the informer's fee", **{f"credits.{game.id(DEX)}": 5})
    lines = ledger(game, seat)
    starts = ["The GM's doing", "Spent on dodge", "Dex Marrow pays 50 credits: a bribe", "Dex Marrow spends"]
    starts += [
        "Changed on the sheet",
        "Dex Marrow is awarded 20 Character Points and 1,000 credits: the raid",
        "Put on",
    ]
    assert [line.reason[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert re.fullmatch(r"con \S+ → \S+", lines[3].rises[0])
    for purse, held in (("CP", game[DEX].character_points), ("credits", 655)):
        assert sum(each.amount for line in lines for each in line.sums if each.purse == purse) == held


def test_the_ledger_tells_of_a_risen_skill_that_the_gm_has_retyped(game, seat):
    game.do("raise", DEX, by=seat, what="con")
    with editing(game.campaign.pk):
        Skill.objects.filter(character__name=DEX, name="con").update(code="7D")
    game.do("raise", DEX, what="con")
    assert [(line.rises, bool(line.date)) for line in ledger(game, seat)[:3]] == [
        (("con 7D → 7D+1",), True),
        (("con 5D → 7D",), False),
        (("con 4D+2 → 5D",), True),
    ]


def retype(gm_client, game, **figures):
    form = Page(gm_client, f"/admin/campaign/character/{game.id(DEX)}/change/")
    con = next(name for name, value in form.values.items() if value == "con").replace("name", "code")
    assert form.save({con if name == "con" else name: value for name, value in figures.items()})


def told(lines):
    return [(line.reason, [(each.amount, each.leaves) for each in line.sums], bool(line.date)) for line in lines]


def test_an_edit_in_the_admin_is_dated_and_leaves_the_log_and_undo_alone(game, seat, gm_client, gm):
    game.do("roll", DEX, skill="dodge")
    game.do("undo")
    logs = game.regions(seat)["log"], game.regions()["log"]
    retype(gm_client, game, credits=700, con="7D", move=11)
    retype(gm_client, game, kind="Rogue")
    lines = ledger(game, seat)
    assert told(lines)[0] == ("Changed on the sheet by the GM", [(-300, 700)], True)
    assert (set(lines[0].rises), len(lines)) == ({"con 4D+2 → 7D", "Move 10 → 11"}, 3)
    assert (game.regions(seat)["log"], game.regions()["log"]) == logs
    game.do("redo")
    game.do("undo")
    assert ledger(game, seat) == lines
    copy = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    assert told(ledger(copy, seat)) == told(lines)


def test_a_point_spent_on_a_roll_from_before_an_edit_is_counted_once(game, seat, gm_client):
    game.do("roll", DEX, skill="dodge")
    retype(gm_client, game, character_points=30)
    game.do("spend-point", by=seat, entry=game.last.pk, roll=f"{game.id(DEX)}/dodge/0")
    assert [line[1:] for line in told(ledger(game, seat))[:2]] == [([(3, 29)], True), ([(-1, 26)], True)]
    assert len(ledger(game, seat)) == 4


def test_an_import_dates_a_new_sheet_and_what_it_replaces(game, seat):
    for dice, points in (("3D", 4), ("4D", 9)):
        readings = read_text(f"Oska\nDEXTERITY {dice}\nSTRENGTH 2D\nCharacter Points: {points}")
        fit_to_campaign(readings, game.campaign)
        save_readings(campaign_id=game.campaign.pk, readings=readings, role="player", existing="replace")
    lines = list(ledger_of(Viewer("gm", game.campaign), game["Oska"]))
    assert told(lines) == [("Imported by the GM", [(5, 9)], True), ("Imported by the GM", [(4, 4)], True)]
    assert lines[0].rises == ("Dexterity 3D → 4D",)


def test_a_reset_gives_looted_extras_their_things_back(game, seat):
    foe = game.start()["Heavy droid"]
    game.do("mark", who=foe.id, out="down")
    for thing in (*foe.sheet.weapons, *foe.sheet.armour):
        game.do("take", DEX, by=seat, target=foe.id, thing=thing.id)
    game.do("give", DEX, target=foe.id, thing="credits", quantity=5)
    looted, dex = game["Heavy droid"].sheet, game[DEX].sheet
    game.do("reset")
    assert (looted.weapons, game["Heavy droid"].sheet, game[DEX].sheet) == ((), foe.sheet, dex)
    game.do("undo")
    assert game["Heavy droid"].sheet == looted


def test_notes_are_the_players_and_the_gms_and_two_writers_lose_nothing(game, seat, phone_client, gm_client):
    phone, other = phone_client(seat), game.seat("Sergeant Flint")
    stamp = re.search(r'name="stamp" value="(\w+)"', page(phone, game, "notes"))[1]
    path = f"{game.campaign.pk}/actor/{game.id(DEX)}/save-notes"
    phone.post(f"/seat/{path}", {"notes": "I owe <Jarra>", "stamp": stamp})
    for _ in range(2):
        gm_client.post(f"/gm/{path}", {"notes": "She knows", "stamp": stamp})
    assert phone.post(f"/seat/{path}", {"notes": "x" * 20_001}).status_code == 422
    assert phone_client(other).post(f"/seat/{path}", {"notes": "mine"}).status_code == 404
    game.do("undo")
    assert ">I owe &lt;Jarra&gt;\nShe knows<" in page(gm_client, game, "notes", kind="gm")
    assert "Jarra" not in str([game.regions(each) for each in (other, Viewer("screen", game.campaign))])


@pytest.mark.parametrize("query", [{"what": "con", "hurry": 99, "practised": "on"}, {"what": "<b>"}, {"what": ":x"}])
def test_any_choice_gives_a_page(game, seat, phone_client, query):
    assert "<b><" not in page(phone_client(seat), game, "raise", **query).split("own-quote")[1]


def test_a_player_sees_only_the_names_of_what_the_fallen_in_sight_carry(game, seat, phone_client):
    game.start()
    foes = [actor for actor in game.table.actors.values() if actor.extra]
    for foe in foes:
        game.do("mark", who=foe.id, out="down")
    shown = page(phone_client(seat), game, "things").split("Take from the fallen")[1]
    assert {foe.id for foe in foes if foe.id in shown} == {foe.id for foe in foes if not game.table.hidden(foe.id)}
    assert any(game.table.hidden(foe.id) for foe in foes)
    assert not re.search(r"\dD", shown)


def test_a_failed_call_on_the_dark_side_holds_the_fight_until_its_price_is_named(game, seat):
    game.start().dice.queue("perception", 2)
    had = game[DEX].character_points
    game.do("call-dark-side", DEX, by=seat)
    with pytest.raises(Refusal, match="A question is open"):
        game.do("end-turn", game.due)
    game.answer("points", by=seat)
    assert (game[DEX].dark_side_points, game[DEX].character_points) == (1, had - 3)


def test_a_rise_and_a_purchase_survive_an_admin_form_that_was_open(game, seat, gm_client):
    form = Page(gm_client, f"/admin/campaign/character/{game.id(DEX)}/change/")
    game.do("raise", DEX, by=seat, what="con")
    game.do("raise", DEX, by=seat, what="dodge")
    game.do("buy", DEX, by=seat, ware=CatalogueItem.objects.get(name="Datapad").pk)
    before = game[DEX]
    assert not form.save(move=11)
    assert form.save()
    assert game[DEX] == before.but(sheet=before.sheet.but(move=11))
