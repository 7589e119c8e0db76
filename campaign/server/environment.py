"""What the environment's variables say. A wrong one stops the start, with the fix named."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from campaign.server.scratch import put_in_place, scratch_folder

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # SQLite has no row locks, so a writer must take the whole file before it reads.
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "timeout": 20,
    },
}
_ANOTHER_FOLDER = "Set WILDDIE_DATA to a folder that you can write to."


def data_folder() -> Path:
    folder = os.environ.get("WILDDIE_DATA") or platformdirs.user_data_dir("wilddie", appauthor=False)
    return Path(folder).expanduser().absolute()


def database(folder: Path, *, connections: int) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return SQLITE | {"NAME": folder / "wilddie.sqlite3"}
    found: dict[str, Any] = {}
    with suppress(ValueError):
        found = dict(dj_database_url.parse(url))
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name. Unset it to use SQLite."
        )
    # The pool doubles its wait after each failure, by default for minutes. Once it gives up, a request tries anew.
    pool = {"min_size": 2, "max_size": connections, "timeout": 10, "reconnect_timeout": 2}
    options = {"connect_timeout": 5, **found.get("OPTIONS", {}), "pool": pool}
    return found | {"ENGINE": "campaign.server.postgresql", "OPTIONS": options}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0. Unset it to run one worker.")
    return url


def public_urls() -> list[str]:
    """The addresses of a hosted installation. A laptop has none: its address changes with every network."""
    urls = [url.rstrip("/").lower() for url in os.environ.get("WILDDIE_URL", "").replace(",", " ").split()]
    for url in urls:
        with suppress(ValueError):
            parts = urlsplit(url)
            if parts.hostname and parts.port != 0 and url == f"https://{parts.netloc}" and "@" not in url:
                continue
        raise ImproperlyConfigured(
            f"WILDDIE_URL must look like https://dice.example.org, with no path, not “{url}”. Unset it on a laptop."
        )
    return urls


def make_data_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        # In just any other folder, the games would seem to be gone.
        has_games = os.path.exists(folder / "secret-key")
        fix = "Put that right, or set WILDDIE_DATA to a copy of it." if has_games else _ANOTHER_FOLDER
        raise ImproperlyConfigured(f"Cannot keep data in {folder} ({error.strerror}). {fix}") from None


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    # An empty one is from a start that was cut short, and has signed nothing.
    if not path.exists() or not path.stat().st_size:
        make_data_folder(folder)
        with scratch_folder(folder) as scratch:
            draft = scratch / "key"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            put_in_place(draft, path)
    key = path.read_text(errors="replace").strip()
    if len(key) < 50:
        raise ImproperlyConfigured(f"{path} is damaged. Delete it to have a new one made; every GM then logs in again.")
    return key
