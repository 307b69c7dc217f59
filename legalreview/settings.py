"""Every setting that an office may change comes from the environment; docs/settings.md lists them."""

from pathlib import Path

import environ
from platformdirs import user_data_dir

from legalreview.environment import count, secret_key, switch

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(env.str("LEGALREVIEW_DATA_DIR", "") or user_data_dir("legalreview", False)).expanduser().resolve()

HALACHA_CORROBORATION_AUTO_APPROVE = switch("HALACHA_CORROBORATION_AUTO_APPROVE", True)
HALACHA_CORROBORATION_MIN_CITES = count("HALACHA_CORROBORATION_MIN_CITES", 2)
HALACHA_CORROBORATION_COUNT_OWN = switch("HALACHA_CORROBORATION_COUNT_OWN", True)

LLM_BASE_URL = env.str("LEGALREVIEW_LLM_BASE_URL", "")
LLM_MODEL = env.str("LEGALREVIEW_LLM_MODEL", "")
LLM_API_KEY = env.str("LEGALREVIEW_LLM_API_KEY", "")
LLM_TIMEOUT = count("LEGALREVIEW_LLM_TIMEOUT", 60)

SECRET_KEY = env.str("LEGALREVIEW_SECRET_KEY", "") or secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "library.sqlite3")}}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # IMMEDIATE makes each transaction the only writer, which is SQLite's form of the row lock.
    # Without recursive triggers, REPLACE would get round the triggers that keep events append-only.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "legalreview",
    "halachot",
    "citations",
    "legalreview.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_filters",
    "django_tasks",
    "django_tasks_db",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "legalreview.language.ignore_browser_language",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "legalreview.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package, where APP_DIRS finds them.
        "DIRS": [] if (PACKAGE_DIR / "templates").is_dir() else [PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

LANGUAGE_CODE = "he"
LANGUAGES = [("he", "עברית"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "Asia/Jerusalem"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves straight from the apps, so there is no collectstatic step.
MEDIA_ROOT = DATA_DIR / "originals"

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # in one request, which only a browser without JavaScript fills
