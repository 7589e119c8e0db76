"""The rows of a campaign file, of any size, a few at a time.

The file is read once, and each row's text is set aside on the disk, so that the tables may come in any order. Only the
three outer levels are walked here: `json` reads each row, several times quicker than a streaming parser does.
"""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any, cast

import msgspec

from campaign.web.spooling import write_steadily

MOST_UNPACKED = 4000 * 2**20
_MOST_IN_A_ROW = 32 * 2**20
_MOST_NAMES = 1000
_PIECE = 2**18
# About 10 ms of work to insert, during which other tables may wait.
_BATCH_ROWS, _BATCH_BYTES = 60, 2**18
_GZIP = b"\x1f\x8b"
_SQLITE = b"SQLite format 3\0"
_MARK = re.compile(r"\S")
_value_at = json.JSONDecoder().raw_decode


class UnreadableCampaign(Exception):
    """Says why a file cannot be restored."""


class FileRows:
    """`head` is all but the tables, and `counts` has each table's rows. `progress` is told the share that is read."""

    def __init__(self, file: IO[bytes], spool: IO[bytes], progress: Callable[[float], None]) -> None:
        self.head: dict[str, Any] = {}
        self.counts: dict[str, int] = {}
        self.damaged = False
        self._starts: dict[str, int] = {}
        self._spool = spool
        if _first(file, len(_SQLITE)) == _SQLITE:
            raise UnreadableCampaign("This is a backup, not a campaign file. The host restores it on the Backups page.")
        try:
            self._read(_Text(file, progress))
        except (json.JSONDecodeError, UnicodeError, EOFError, gzip.BadGzipFile, zlib.error):
            raise UnreadableCampaign("This is not a campaign file, or it is damaged or was cut short.") from None
        except ValueError as error:
            raise UnreadableCampaign(f"This is not a campaign file, or it was cut short ({error}).") from None

    def batches(self, table: str) -> Iterator[list[dict[str, Any]]]:
        self._spool.seek(self._starts.get(table, 0))
        batch, size = [], 0
        for number in range(1, self.counts.get(table, 0) + 1):
            line = self._spool.readline()
            try:
                batch.append(msgspec.json.decode(line, type=dict[str, Any]))
            except ValueError as error:
                raise UnreadableCampaign(f"In “{table}”, row {number} is damaged ({error}).") from None
            size += len(line)
            if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES or number == self.counts[table]:
                yield batch
                batch, size = [], 0

    def _read(self, text: "_Text") -> None:
        if text.next_mark() != "{":
            text.value()
            return
        for name in text.names():
            if name == "tables" and text.next_mark() == "{":
                for table in text.names():
                    self._set_aside(table, text)
            else:
                value, _ = text.value()
                self.damaged |= name == "tables"
                if name in ("format", "version"):
                    self.head[name] = value
        if text.next_mark():
            raise ValueError("more follows its end")

    def _set_aside(self, table: str, text: "_Text") -> None:
        self._starts[table], self.counts[table] = self._spool.tell(), 0
        if text.next_mark() != "[":
            text.value()
            self.damaged = True
            return
        for _ in text.parts("[", "]"):
            # JSON has no line break inside a string.
            write_steadily(self._spool, text.value()[1].replace("\n", " ").encode() + b"\n")
            self.counts[table] += 1


class _Text:
    """A file's JSON, compressed or not, of which only the part being read is in memory."""

    def __init__(self, file: IO[bytes], progress: Callable[[float], None]) -> None:
        size = file.seek(0, io.SEEK_END)
        self._tell: Callable[[], None] = lambda: progress(file.tell() / (size or 1))
        self._plain = cast("IO[bytes]", gzip.GzipFile(fileobj=file, mode="rb")) if _first(file, 2) == _GZIP else file
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(_first(self._plain, 4)))()
        self._text, self._at = "", 0

    def next_mark(self) -> str:
        """The next character that is not white space, or none at the end."""
        while not (found := _MARK.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def value(self) -> tuple[Any, str]:
        """The next value, and its text."""
        self.next_mark()
        while True:
            try:
                value, end = _value_at(self._text, self._at)
            except json.JSONDecodeError:
                if not self._read_more():
                    raise
                continue
            # A number may go on in the next piece.
            if end < len(self._text) or not self._read_more():
                start, self._at = self._at, end
                return value, self._text[start:end]

    def parts(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each part of an array or an object, which the caller then reads."""
        self._pass(opening)
        if self.next_mark() != closing:
            yield
            while self.next_mark() != closing:
                self._pass(",")
                yield
        self._pass(closing)

    def names(self) -> Iterator[str]:
        for count, _ in enumerate(self.parts("{", "}")):
            name, _text = self.value()
            if not isinstance(name, str) or count > _MOST_NAMES:
                raise ValueError("its parts are not a campaign's")
            self._pass(":")
            yield name[:80].encode(errors="replace").decode()

    def _pass(self, mark: str) -> None:
        if self.next_mark() != mark:
            raise ValueError(f"“{mark}” is missing")
        self._at += 1

    def _read_more(self) -> bool:
        unread = len(self._text) - self._at
        if unread > _MOST_IN_A_ROW:
            raise ValueError(f"a row is damaged, or is over {_MOST_IN_A_ROW // 2**20} MB")
        if not (piece := self._plain.read(max(_PIECE, unread))):
            return False
        if self._plain.tell() > MOST_UNPACKED:
            raise UnreadableCampaign(f"Unpacked, this file is over the limit of {MOST_UNPACKED // 2**20} MB.")
        self._text, self._at = self._text[self._at :] + self._decoder.decode(piece), 0
        self._tell()
        return True


def _first(file: IO[bytes], count: int) -> bytes:
    file.seek(0)
    found = file.read(count)
    file.seek(0)
    return found
