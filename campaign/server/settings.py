"""Settings for a laptop and for a hosted server. docs/hosting.md lists the variables that choose between them."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from campaign.server import environment
from campaign.server.disks import in_one_line

django_stubs_ext.monkeypatch()

_HERE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them at its root.
ASSETS = _HERE if (_HERE / "static").is_dir() else _HERE.parent.parent
DATA_DIR = environment.data_folder()
# Lazy, so that `wilddie roll` leaves nothing on the disk.
SECRET_KEY = SimpleLazyObject(lambda: environment.secret_key(DATA_DIR))

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "campaign",
    "campaign.server",
    "combat",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.server.middleware.content_security_policy",
    "campaign.server.middleware.CompressPages",
    # Outside the sessions, so that a repeat gets the cookies that the first answer set.
    "campaign.server.repeats.each_form_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.server.lapsed_logins.KeepWhatWasTyped",
]
ROOT_URLCONF = "campaign.server.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates/jinja"],
        "OPTIONS": {"environment": "campaign.server.jinja.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates/django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
USE_I18N = False
TIME_ZONE = "UTC"

VIEW_THREADS = 8
# Every view's thread may hold a connection while the sockets need theirs.
DATABASES = {"default": environment.database(DATA_DIR, connections=VIEW_THREADS + 4)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
CACHES: dict[str, Any] = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
CACHES["shared"] = CACHES["default"] | {"LOCATION": "shared", "OPTIONS": {"MAX_ENTRIES": 10_000}}
CACHES["forms"] = CACHES["default"] | {"LOCATION": "forms"}
if REDIS_URL:
    # Not RedisChannelLayer: it drops idle sockets with redis-py 8.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "wilddie"},
    }
    CACHES["shared"] = CACHES["forms"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "wilddie",
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
    }

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
SESSION_ENGINE = "campaign.server.sessions"
SESSION_COOKIE_NAME = "wilddie_gm"
SESSION_COOKIE_AGE = 180 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_FAILURE_VIEW = "campaign.server.errors.stale_form"

# Any request, uploads included. Only a map, a PDF, a campaign file or a backup may be larger.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 2**20
LARGEST_RESTORE = 2000 * 2**20
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler", "campaign.web.spooling.SteadyUpload"]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

PUBLIC_URLS = environment.public_urls()
if PUBLIC_URLS:
    # Loopback is for a monitor that asks /health.
    ALLOWED_HOSTS = [*(str(urlsplit(url).hostname) for url in PUBLIC_URLS), "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = PUBLIC_URLS
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    ALLOWED_HOSTS = ["*"]
    # Browsers ignore this header over plain http, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Without DEBUG, Django would send its errors by email and print none.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": [in_one_line]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
