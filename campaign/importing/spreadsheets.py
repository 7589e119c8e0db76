"""CSV, with a character or craft to a row. A workbook becomes CSV first."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from campaign.importing.blocks.figures import ANY_CODE
from campaign.importing.columns import COLUMNS, BadCell, column_key, read_cells
from campaign.importing.limits import MOST_COLUMNS, Unreadable
from campaign.importing.reading import Reading, quoted
from rules.skills import ATTRIBUTES

ROWS_ABOVE_HEADER = 30

# A spreadsheet would run such a cell as a formula, so it is written with an apostrophe before it.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_TELLING = frozenset({*ATTRIBUTES, "skills", "hull"})


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def is_header(row: list[str]) -> bool:
    keys = {column_key(cell) for cell in row[:MOST_COLUMNS] if len(cell) < 60 and not ANY_CODE.search(cell)}
    return "name" in keys and bool(keys & _TELLING)


def find_delimiter(text: str) -> str:
    """The delimiter under which the text has a spreadsheet's header, or "" if it is no spreadsheet."""
    top = text[:100_000]
    for delimiter in ",;\t":
        try:
            for row in islice(_rows(top, delimiter), ROWS_ABOVE_HEADER):
                if is_header(row):
                    return delimiter
                if (
                    delimiter != "\t"
                    and len({column_key(cell) for cell in row[:MOST_COLUMNS] if cell.isalpha()} & _TELLING) > 1
                ):
                    raise Unreadable("The spreadsheet's header has no Name column.")
                if any(ANY_CODE.search(cell) for cell in row) and len(row) > 1 and delimiter == "\t":
                    break
        except csv.Error:
            continue
    return ""


def read_rows(text: str, delimiter: str) -> Iterator[Reading]:
    header: list[str] = []
    titles: list[str] = []
    last: Reading | None = None
    left_out: list[str] = []
    number = 0
    try:
        for number, row in enumerate(_rows(text, delimiter, strict=True), 1):
            cells = [cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in row]
            filled = [cell for cell in cells if cell.strip()]
            if not filled or cells == titles:
                continue
            if any(cell.strip() for cell in cells[MOST_COLUMNS:]):
                raise Unreadable(f"Row {number}: a spreadsheet may have at most {MOST_COLUMNS} columns.")
            if not header:
                titles, header = (cells, _keys(cells, number)) if is_header(cells) else ([], [])
            elif _is_remark(header, cells):
                left_out.append(f"Row {number}, {quoted(', '.join(filled))}, has no dice and is left out.")
            else:
                if last:
                    yield last
                last = _read_row(header, titles, cells, number)
                last.warnings += left_out
                left_out = []
    except csv.Error as error:
        raise Unreadable(
            f"Row {number + 1} cannot be read as CSV ({error}). Look for a stray quotation mark."
        ) from None
    if last is None:
        raise Unreadable("The spreadsheet has a header, but no row with dice under it.")
    last.warnings += left_out
    yield last


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _is_remark(header: list[str], row: list[str]) -> bool:
    """A subheading, a total or a row of units. Any other row without dice has a fault worth naming."""
    cells = {key: cell.strip() for key, cell in zip(header, row, strict=False)}
    scored = any(cells.get(key) for key in _TELLING) and cells.get("name", "").lower() not in ("", "total", "totals")
    return not scored and not any(ANY_CODE.search(cell) for cell in row)


def _keys(titles: list[str], number: int) -> list[str]:
    keys = [column_key(title) or " ".join(title.split()) for title in titles]
    for at, key in enumerate(keys):
        if key in COLUMNS and key in keys[:at]:
            raise Unreadable(f"Row {number}: two columns are headed {COLUMNS[key]}. Remove or rename one.")
    return keys


def _read_row(header: list[str], titles: list[str], row: list[str], number: int) -> Reading:
    if any(cell.strip() for cell in row[len(header) :]):
        raise Unreadable(f"Row {number} has more cells than the header. Put quotation marks around a cell with commas.")
    cells: dict[str, str] = {}
    for at, (key, cell) in enumerate(zip(header, row, strict=False), 1):
        cells[key if key and key not in cells else f"{key or 'Column'} {at}"] = cell
    try:
        reading = read_cells(cells, "vehicle" if cells.get("hull", "").strip(" -") else "character")
    except BadCell as error:
        raise Unreadable(f"Row {number}, {COLUMNS.get(error.key, error.key)}: {error}") from None
    reading.place = f"row {number}"
    reading.source = "\n".join(f"{title}: {cell}" for title, cell in zip(titles, row, strict=False) if cell.strip())
    return reading
