import pytest

from rules.guide.manual import updated


def test_the_manual_is_up_to_date(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "rules.md").read_text(encoding="utf-8")
    for section in ("presets", "difficulties", "rulings"):
        assert f"<!-- scripts/docs writes: {section} -->" in page
    assert page == updated(page), "docs/rules.md is out of date. Run scripts/docs."


@pytest.mark.parametrize(
    ("section", "line"),
    [
        ("presets", "| Dodge | Replaces | Replaces | Adds | Replaces |"),
        ("difficulties", "| 5 | 10 | 15 | 20 | 30 | 40 |"),
        ("rulings", "- Only the first hit of a burst gains from accuracy. (Repeating fire: on; Accuracy: on)"),
    ],
)
def test_only_a_marked_section_is_rewritten(section, line):
    lines = updated(f"Above.\n<!-- scripts/docs writes: {section} -->\nStale.\n<!-- end -->\nBelow.").splitlines()
    assert (lines[0], lines[-1]) == ("Above.", "Below.")
    assert line in lines
    assert "Stale." not in lines
