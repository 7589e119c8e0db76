"""Templates, styles and scripts keep to the width that ruff holds for Python."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COLUMNS = 120


@pytest.mark.parametrize("pattern", ["templates/**/*.html", "static/**/*.css", "static/**/*.js"])
def test_no_line_is_too_long(pattern):
    paths = sorted(ROOT.glob(pattern))
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > COLUMNS
    ]
    assert paths
    assert too_long == []
