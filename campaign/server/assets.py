"""Static files, trimmed and compressed, with no collectstatic step."""

import gzip
import os
import re
from pathlib import Path
from typing import cast
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

from campaign.server.guards import App

_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)
# Only what starts a line goes, so an error in a script names the source's own line.
# rjsmin and rcssmin would save little more, and they misread nested templates and nested selectors.
_UNREAD = {
    ".css": re.compile(rb"^ *(/\*(?s:.*?)\*/)?", re.MULTILINE),
    ".js": re.compile(rb"^ *(//.*)?", re.MULTILINE),
}


def serve_static(app: App) -> App:
    """servestatic compresses only what has a .gz beside it, so it is given a copy in the data folder."""
    server = ServeStaticASGI(app, allow_all_origins=False, add_headers_function=_set_headers)
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            url = f"{settings.STATIC_URL}{Path(name).as_posix()}"
            if url not in server.files:
                copy = settings.DATA_DIR / "static" / name
                _mirror(as_served(Path(storage.path(name))), copy)
                server.add_file_to_dictionary(url, str(copy))
    return cast("App", server)


def as_served(source: Path) -> bytes:
    """Our own styles and scripts lose their comments and indentation, and a stylesheet takes in those it imports."""
    content = source.read_bytes()
    if source.suffix not in _UNREAD or not source.is_relative_to(settings.ASSETS / "static"):
        return content
    content = _UNREAD[source.suffix].sub(b"", content)
    return _IMPORT.sub(lambda named: as_served(source.with_name(named[1].decode())), content)


def _set_headers(headers: Headers, path: str, url: str) -> None:
    # Names carry no hash, so a browser asks each time and mostly hears "not modified".
    headers["Cache-Control"] = "max-age=0"


def _mirror(content: bytes, copy: Path) -> None:
    packed = copy.with_name(f"{copy.name}.gz")
    if copy.exists() and packed.exists() and copy.read_bytes() == content:
        return
    copy.parent.mkdir(parents=True, exist_ok=True)
    for path, data in (packed, gzip.compress(content)), (copy, content):
        # Several workers start at once, and none may see half a file.
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.write_bytes(data)
        draft.replace(path)
