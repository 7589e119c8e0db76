import os
from pathlib import Path

import django_stubs_ext
import platformdirs

django_stubs_ext.monkeypatch()

_HERE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them at its root.
ASSETS = _HERE if (_HERE / "static").is_dir() else _HERE.parent.parent
DATA_DIR = Path(os.environ.get("WILDDIE_DATA") or platformdirs.user_data_dir("wilddie", appauthor=False))

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "campaign",
    "combat",
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "wilddie.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
