"""The editor of house rules, tap by tap. tests/browser has the journey."""

import html
import json
import re
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat.storage.log import read_story
from combat.views.rules_editor import controls
from combat.views.rules_editor.ready_made import presets_own
from rules.base.switches import PRESETS
from rules.base.values import encode
from rules.guide.vocabulary import OF_THE_WHOLE, fields_of
from rules.state.library import library
from rules.state.presets import ALL_PRESETS, preset_of
from rules.state.rule import Rule
from tests.combat.random_commands import MARKUP, NONSENSE
from tests.combat.random_rules import saving
from tests.seeds import HUNTING, seeds

DEX = "Dex Marrow"


class Editor:
    """It keeps the draft between taps, as the browser does."""

    def __init__(self, game, client):
        self.game, self.client, self.path = game, client, f"/gm/{game.campaign.pk}/house-rules"
        self.state = {"changes": "{}", "open": ""}

    def tap(self, does="", place="", value="", **fields):
        tap = {"does": does, "place": place, "value": value, "of": self.state["open"]}
        response = self.client.post(self.path, self.state | tap | fields)
        assert response.status_code == 200
        self.html = response.text
        self.state = {name: self.drawn(name) for name in self.state}
        return self

    def upload(self, text, **fields):
        return self.tap(file=SimpleUploadedFile("rules.toml", text.encode()), **fields)

    def drawn(self, name):
        return html.unescape(re.search(rf'data-{name}="([^"]*)"', self.html)[1])

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def changes(self):
        return json.loads(self.state["changes"])

    @property
    def can_save(self):
        return "data-save>" in self.html

    def save(self):
        assert self.can_save
        self.game.do("house-rules", changes=self.state["changes"])
        self.state["changes"] = "{}"
        return self.tap()


@pytest.fixture
def editor(game, gm_client):
    return Editor(game, gm_client)


def test_the_odds_before_and_after_are_exact(editor):
    editor.tap("write", "rule").tap("set", "add.dice", "-4D")
    # Dex's 5D becomes one wild die, which reaches 15 by two 6s and then a 3 or more.
    assert f"After 1D against 15 {100 * 4 / 6**3:.1f}% to hit" in editor.text
    assert "Before 5D against 15 69.8% to hit" in editor.text
    assert "Damage 5D · with New rule" in editor.text


def test_the_open_rules_option_is_ticked_in_the_sample(editor):
    editor.tap("copy", "library/trade-aim-for-damage")
    assert "After 4D against 15" in editor.text
    label = re.findall(r'<option value="([^"]+: 2)"', editor.html)[0]
    editor.tap(option=label)
    assert [words in editor.text for words in ("Before 5D against", "After 3D against", "Damage 7D")] == [True] * 3
    assert "Neither of them could tick" in editor.tap("copy", "library/burst-by-dexterity").text


def test_a_new_wound_track_says_what_becomes_of_the_wounded(game, editor):
    game.start().do("override", DEX, wound=2)
    editor.tap("flip", "library/body-points")
    assert "Dex Marrow is badly hurt under these rules. 11 people will roll for body points." in editor.text
    before = game.table
    editor.save()
    assert game.table.rung(game[DEX]).name == "badly hurt"
    game.do("undo")
    assert game.table == before


def test_a_figure_that_is_put_back_leaves_no_rule(editor):
    editor.tap("open", "chart").tap("more", "chart.rows.2.at")
    assert editor.changes["rules"]["our-chart"]["chart"]["rows"][2]["at"] == 225
    assert editor.tap("less", "chart.rows.2.at").changes == {}


def test_a_starter_hazard_is_read_without_a_change_and_then_changed_for_this_table(game, editor):
    assert editor.tap("open", "rule/burning").changes == {}
    assert "Put out the flames" in editor.html
    editor.tap("set", "trigger.damage.dice", "7d").save()
    game.start().do("afflict", condition="burning", members=[game.id(DEX)])
    assert [roll.pool.size for beat in read_story(game.last) for roll in beat.rolls if roll.kind == "damage"] == ["7D"]
    editor.tap("delete", "rule/burning").save()
    assert game.table.house_rules == ()


def test_an_ability_is_written_given_and_named_in_its_bearers_rolls_alone(game, editor):
    editor.tap("write", "condition").tap("set", "name", "Sharp eyes").tap("set", "carried.kind", "ability")
    editor.tap("set", "add.dice", "+1D").save()
    game.do("give-ability", DEX, ability=game.table.house_rules[0].key)
    for who, named in ((DEX, True), ("Vessa Orin", False)):
        game.do("roll", who, skill="search")
        assert ("Sharp eyes" in json.dumps(game.last.story)) == named


def test_a_copy_of_a_library_rule_has_figures_of_its_own(game, editor):
    editor.tap("copy", "library/static-soak").tap("more", "formula.fixed_at").save()
    assert [rule.formula.fixed_at for rule in (*game.table.house_rules, library()["static-soak"])] == [4, 3]


def test_a_copy_of_a_presets_own_rule_takes_its_place(game, editor):
    def odds():
        return re.findall(r"<td><b>(.*?)</b>", editor.html)

    editor.tap(attacker=game.id("Sergeant Flint"))
    as_it_was = odds()
    editor.tap("copy", "built-in/accuracy", attacker=game.id("Sergeant Flint"))
    assert odds() == as_it_was
    editor.tap("more", "add.dice", attacker=game.id("Sergeant Flint"))
    assert odds() != as_it_was


def test_each_preset_can_be_chosen_and_leaves_the_tables_own_rules(game, editor):
    editor.tap("write", "rule")
    for name, preset in reversed(ALL_PRESETS.items()):
        table = editor.tap("preset", name).save().game.table
        assert preset_of(table.switches, table.house_rules) == name
        assert {rule.key for rule in table.house_rules} == {"rule", *preset.keys}


def test_an_unfinished_rule_says_why_and_cannot_be_saved(editor):
    editor.tap("write", "rule").tap("set", "add.dice", "lots")
    assert ("New rule is not finished." in editor.text, editor.can_save) == (True, False)
    assert 'value="lots"' in editor.html


def test_a_rule_that_was_changed_elsewhere_is_not_overwritten_unseen(game, editor):
    editor.tap("write", "rule").save().tap("more", "add.dice")
    game.do("house-rules", **saving(game.table, {"rule": {"name": "Theirs", "add": {"dice": "5D"}}}))
    assert ("was changed elsewhere" in editor.tap().text, editor.can_save) == (True, False)
    editor.tap("keep-mine", "rule/rule").save()
    assert str(game.table.house_rules[0].add.dice) == "2D"


def test_a_download_is_previewed_and_then_saved_as_the_same_rules(game, editor, gm_client):
    editor.tap("preset", "first-edition").tap("write", "condition").save()
    saved, file = game.table, gm_client.get(f"{editor.path}.toml").text
    game.do("undo")
    editor.upload(file)
    assert ("Your changes" in editor.text, game.table.house_rules) == (True, ())
    editor.save()
    assert (game.table.switches, game.table.house_rules) == (saved.switches, saved.house_rules)


def test_a_campaign_holds_200_rules(game, editor):
    editor.upload("".join(f'[[rule]]\nname = "R{n}"\nadd.points = 1\nwhen.skill = ["s{n}"]\n' for n in range(200)))
    editor.save().upload('[[rule]]\nname = "More"\nadd.points = 1')
    assert ("more than 200 rules" in editor.drawn("refusal"), editor.changes) == (True, {})
    assert ("at most 200 rules" in editor.tap("write", "rule").text, editor.can_save) == (True, False)


def test_a_warning_that_was_saved_past_shows_only_with_its_rule(editor):
    editor.tap("write", "rule").tap("add", "when.skill").tap("set", "when.skill.0", "blastr")
    editor.tap("flip", "library/static-dodge").tap("flip", "library/dodge-adds-to-range").tap("open", "files")

    def warnings():
        return "Did you mean “blaster”?" in editor.text, "contradict each other" in editor.text

    assert warnings() == (True, True)
    editor.save()
    assert warnings() == (False, False)
    editor.tap("open", "rule/rule")
    assert warnings() == (True, False)
    editor.tap("open", "rule/static-dodge")
    assert warnings() == (False, True)


def test_a_gms_rule_is_named_wherever_it_counts(game, gm_client, phone_client):
    adds = {
        "Steady hands": ("attack", {"dice": "9D"}),
        "Thick smoke": ("attack", {"points": 1, "to": "target number"}),
        "Light feet": ("defence", {"points": 1}),
        "Hot bolts": ("damage", {"points": 1}),
        "Tough hides": ("resistance", {"points": 1}),
    }
    rules = {
        f"r{at}": {"name": name, "when": {"roll": [roll]}, "add": add}
        for at, (name, (roll, add)) in enumerate(adds.items())
    }
    game.do("house-rules", **saving(game.table, rules))
    phone, home = phone_client(game.seat(DEX)), f"/gm/{game.campaign.pk}/"

    def unnamed(text):
        return [name for name in adds if name not in text]

    game.do("orders", "Heavy droid", standing_order="always")
    game.start().skip_to(DEX)
    shot = {"who": game.id(DEX), "weapon": game[DEX].weapons[0].id, "targets": game.id("Heavy droid"), "band": "short"}
    seat = f"/seat/{game.campaign.pk}/"
    assert unnamed(gm_client.get(f"{home}preview", shot).text) == []
    assert unnamed(phone.get(f"{seat}preview", shot).text) == ["Light feet", "Tough hides"]
    assert unnamed(gm_client.get(f"{home}compare", {"reacts": "always"}).text) == []
    assert unnamed(phone.get(f"{seat}our-rules").text) == []
    game.do("orders", "Heavy droid", standing_order="ask")
    game.attack(DEX, "Heavy droid")
    dodge, *_, stand = game.campaign.pending.get().asked[0].options
    assert ("Light feet" in dodge.detail, stand.detail) == (True, "They need 15 and more, with Thick smoke.")
    game.answer(dodge.value)
    assert unnamed(json.dumps(game.last.story)) == []


def test_a_chart_is_named_only_where_it_is_read(game, editor):
    assert "with Gentler chart" in editor.tap("flip", "library/gentler-chart").text
    assert "with Gentler chart" not in editor.tap(defender=game.template("Ion fighter")).text


def test_every_block_is_offered(editor):
    offered = set(re.findall(r'<option value="add (\w+)"', editor.tap("write", "rule").html))
    assert offered == set(fields_of(Rule)) - {*OF_THE_WHOLE, "name", "when", "add"}


def test_every_value_of_a_ready_made_rule_has_its_control():
    def places(value, at):
        if isinstance(value, dict | list):
            inner = value.items() if isinstance(value, dict) else enumerate(value)
            return {place for name, each in inner for place in places(each, f"{at}{name}.")}
        return {at[:-1]}

    def drawn(*each):
        return {place for control in filter(None, each) for place in (control.place, *drawn(*control.parts))}

    for rule in (*library().values(), *(rule for each in PRESETS.values() for rule in presets_own(each).values())):
        data = encode(rule)
        shown = [part for each in controls.clauses(data, {}) for part in (each.name, each.when, *each.effects)]
        assert places(data, "") - drawn(controls.carried(data), *shown) <= {"key", "name", "about"}, rule.name


@pytest.mark.parametrize("seed", seeds())
def test_any_run_of_taps_is_answered_and_what_it_offers_to_save_is_saved(game, editor, seed):
    random = Random(seed)
    game.start().do("override", DEX, wound=1)
    for step in range(200 if HUNTING else 40):
        if step % 10 == 0:
            starts = [("write", "rule"), ("write", "condition"), ("open", random.choice(["chart", "track", "numbers"]))]
            editor.state["changes"] = "{}"
            editor.tap(*random.choice([*starts, ("copy", f"library/{random.choice(list(library()))}")]))
        bench = editor.html.partition("<main")[2].partition("</main>")[0]
        taps = re.findall(r'data-does="([\w-]+)"\s+data-place="([^"]*)"', bench)
        taps += re.findall(r'<option value="(add|remove) ([^"]*)"', bench)
        does, place = random.choice(taps or [("write", "rule")])
        choices = re.search(rf'data-place="{re.escape(place)}">\s*(<option.*?)</select>', bench, re.DOTALL)
        values = re.findall(r'value="([^"]*)"', choices[1]) if choices else [*NONSENSE, MARKUP, "2", "3", "2D", "dodge"]
        print(editor.state, does, place, value := html.unescape(random.choice(values)))
        assert "<x-ray" not in editor.tap(does, place, value).html
        if step % 10 == 9 and editor.can_save:
            editor.save()
