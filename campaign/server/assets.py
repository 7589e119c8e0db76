"""Static files, compressed, with no collectstatic step."""

import gzip
import os
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

from campaign.server.guards import App


def serve_static(app: App) -> App:
    """servestatic compresses only what has a .gz beside it, so it is given a copy in the data folder."""
    # Names carry no hash, so a browser asks each time and mostly hears "not modified".
    server = ServeStaticASGI(app, max_age=0, allow_all_origins=False)
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            url = f"{settings.STATIC_URL}{Path(name).as_posix()}"
            if url not in server.files:
                copy = settings.DATA_DIR / "static" / name
                _mirror(Path(storage.path(name)), copy)
                server.add_file_to_dictionary(url, str(copy))
    return cast("App", server)


def _mirror(source: Path, copy: Path) -> None:
    content, packed = source.read_bytes(), copy.with_name(f"{copy.name}.gz")
    if copy.exists() and packed.exists() and copy.read_bytes() == content:
        return
    copy.parent.mkdir(parents=True, exist_ok=True)
    for path, data in (packed, gzip.compress(content)), (copy, content):
        # Several workers start at once, and none may see half a file.
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.write_bytes(data)
        draft.replace(path)
