"""Every setting that an office may change comes from the environment; docs/settings.md lists them."""

from datetime import timedelta
from pathlib import Path

import environ
from platformdirs import user_data_dir

from legalreview.environment import SQLITE, count, data_folder, database, ip_address, origin, secret_key, switch

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_folder(Path(env.str("LEGALREVIEW_DATA_DIR", "") or user_data_dir("legalreview", False)))

HALACHA_CORROBORATION_AUTO_APPROVE = switch("HALACHA_CORROBORATION_AUTO_APPROVE", True)
HALACHA_CORROBORATION_MIN_CITES = count("HALACHA_CORROBORATION_MIN_CITES", 2)
HALACHA_CORROBORATION_COUNT_OWN = switch("HALACHA_CORROBORATION_COUNT_OWN", True)

LLM_BASE_URL = env.str("LEGALREVIEW_LLM_BASE_URL", "")
LLM_MODEL = env.str("LEGALREVIEW_LLM_MODEL", "")
LLM_API_KEY = env.str("LEGALREVIEW_LLM_API_KEY", "")
LLM_TIMEOUT = count("LEGALREVIEW_LLM_TIMEOUT", 60)
LLM_CONTEXT = count("LEGALREVIEW_LLM_CONTEXT", 16_384)
LLM_MAY_CORROBORATE = switch("LEGALREVIEW_LLM_MAY_CORROBORATE", False)
COURT_URL = court.geturl() if (court := origin("LEGALREVIEW_COURT_URL")) else ""

SECRET_KEY = env.str("LEGALREVIEW_SECRET_KEY", "") or secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXY = None  # whose word `serve` takes for a request's scheme and its client's address
if site := origin("LEGALREVIEW_URL"):
    ALLOWED_HOSTS.append(site.netloc.removesuffix(f":{site.port}"))
    CSRF_TRUSTED_ORIGINS = [site.geturl()]
    if site.scheme == "https":
        TRUSTED_PROXY = ip_address("LEGALREVIEW_PROXY", "127.0.0.1")
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
        SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = site.netloc
        SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CSRF_FAILURE_VIEW = "legalreview.error_pages.stale_form"

AUTHENTICATION_BACKENDS = ["legalreview.log_in.RateLimit", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# By the pair: an address alone may be a whole office's, and by a name alone anyone could lock the chair out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "legalreview.error_pages.locked_out"
# People type their password as their name by mistake, and an interrupted form may hold a draft.
AXES_SENSITIVE_PARAMETERS = ["username", "interrupted"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "legalreview.logs.Formatter", "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "waitress.queue": {"level": "ERROR"}},
}

DATABASES = {"default": database("DATABASE_URL", DATA_DIR / "library.sqlite3")}
if DATABASES["default"]["ENGINE"] == SQLITE:
    DATABASES["default"]["ENGINE"] = "legalreview.sqlite3"
    # IMMEDIATE makes each transaction the only writer, which is SQLite's form of the row lock.
    # Without recursive triggers, REPLACE would get round the triggers that keep events append-only.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON; PRAGMA cache_size=-32000",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    # A new connection starts a server process, which must learn the tables before it can answer.
    DATABASES["default"] = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | DATABASES["default"]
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
    "axes",
    "django_filters",
    "django_tasks",
    "django_tasks_db",
]
MIDDLEWARE = [
    "legalreview.content_policy.content_security_policy",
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
    "axes.middleware.AxesMiddleware",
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
FORMAT_MODULE_PATH = "legalreview.formats"
TIME_ZONE = "Asia/Jerusalem"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves straight from the apps, so there is no collectstatic step.
MEDIA_ROOT = DATA_DIR / "originals"

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # in one request, which only a browser without JavaScript fills
