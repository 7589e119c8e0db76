import re
from pathlib import Path

ROOT = Path(__file__).parent.parent

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def links_in(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for name, anchor in links_in(page):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_every_page_is_linked_from_another():
    linked = {page.parent / name for page in PAGES for name, _ in links_in(page) if name}
    assert set(PAGES[1:]) <= linked
