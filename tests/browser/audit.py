"""One audit for every screen: can each control be seen and tapped, and does it keep still?

It leaves the page in DejaVu Sans, which is wider than any phone's own font.
"""

from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SCRIPT = Path(__file__).with_suffix(".js").read_text()
MEANT_TO_SCROLL = "dialog, [popover], [data-scrolls]"


def _prepare(page, *, axe=False):
    has_audit, has_axe = page.evaluate("[!!window.audit?.faults, !!window.axe]")
    if not has_audit:
        page.evaluate(SCRIPT)
    if axe and not has_axe:
        page.evaluate(Axe().axe_script)


def faults(page, *, scrolls="", axe=True):
    """`scrolls` selects further lists whose controls may be reached by scrolling; "html" is the page itself."""
    _prepare(page, axe=axe)
    lists = f"{MEANT_TO_SCROLL}, {scrolls}" if scrolls else MEANT_TO_SCROLL
    return page.evaluate("(options) => audit.faults(options)", {"scrolls": lists, "axe": axe})


def audit(page, **options):
    """Fail on a control that is covered, clipped, off screen or under 44 px, and on axe's findings.

    axe takes most of the time, so `axe=False` suits a state that it has already seen at another size.
    """
    found = faults(page, **options)
    assert not found, "\n".join([f"At {page.viewport_size}:", *found])


@contextmanager
def nothing_moves(page):
    """Fail if the push that the block causes moves a control that is there both before and after."""
    _prepare(page)
    page.evaluate("audit.remember()")
    yield
    moved = page.evaluate("audit.moved()")
    assert not moved, "\n".join([f"At {page.viewport_size}:", *moved])
