import pytest

from rules.base.switches import PRESETS
from rules.guide.rulings import RULINGS, rulings_for
from rules.guide.switches import GUIDE


@pytest.fixture
def manual(pytestconfig):
    return " ".join((pytestconfig.rootpath / "docs" / "rules.md").read_text(encoding="utf-8").split())


def test_the_manual_lists_every_ruling_with_its_switches_and_no_other(manual):
    expected = []
    for topic, rulings in RULINGS.items():
        expected.append(f"### {topic}")
        for text, when in rulings:
            settings = "; ".join(
                f"{GUIDE[name].title}: {GUIDE[name].settings[to][0].lower()}" for name, to in when.items()
            )
            expected.append(f"- {text} ({settings})" if when else f"- {text}")
    assert manual[manual.index("### ") :] == " ".join(expected)


def test_the_manual_s_table_of_presets_is_true(manual):
    assert " | ".join(f"`{name}`" for name in PRESETS) in manual
    for name, guide in GUIDE.items():
        settings = " | ".join(guide.settings[getattr(preset, name)][0] for preset in PRESETS.values())
        assert f"| {guide.title} | {settings} |" in manual


def test_a_table_is_shown_only_the_rulings_that_hold_for_it():
    house, book = (dict(rulings_for(PRESETS[name])) for name in ("house", "book"))
    assert ("“I know a guy”" in house, "“I know a guy”" in book) == (True, False)
    first_hit = "Only the first hit of a burst gains from accuracy."
    assert first_hit in house["Attacks"]
    assert first_hit not in dict(rulings_for(PRESETS["house"].but(accuracy=False)))["Attacks"]
