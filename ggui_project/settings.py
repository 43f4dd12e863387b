"""Settings of the standalone server. Everything comes from the environment, and is optional."""

import logging
import os
import warnings
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from ggui_sessions.conf import Settings
from ggui_sessions.oauth.settings import OAUTH2_PROVIDER  # noqa: F401

from .database import database_settings
from .mail import mail_settings
from .secret import stored_secret
from .storages import storage_settings

env = environ.Env()

DATA_DIR = Path(env.str("GGUI_DATA_DIR", "") or ".ggui").expanduser().resolve()
DATABASE_URL = env.str("DATABASE_URL", "").strip()
SECRET_KEY = env.str("GGUI_SECRET_KEY", "")
if not (SECRET_KEY and DATABASE_URL):  # With both set, no data folder is needed.
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        SECRET_KEY = SECRET_KEY or stored_secret(DATA_DIR / "secret")
    except OSError as error:
        message = f"GGUI_DATA_DIR: cannot keep data in {DATA_DIR}: {error.strerror}."
        raise ImproperlyConfigured(message) from None

GGUI = {
    name: value for name in Settings.model_fields if (value := env.str(f"GGUI_{name}", "").strip())
}
KNOWN = [
    *Settings.model_fields,
    "DATA_DIR",
    "SECRET_KEY",
    "ALLOWED_HOSTS",
    "POOL_SIZE",
    "S3_BUCKET",
    "LOG_LEVEL",
]
for name in {name.removeprefix("GGUI_") for name in os.environ if name.startswith("GGUI_")}:
    # Refuse only likely typos, because clients and deployments have GGUI_ variables of their own.
    if name not in KNOWN and (meant := get_close_matches(name.upper(), KNOWN, 1, cutoff=0.85)):
        raise ImproperlyConfigured(f"There is no setting GGUI_{name}. Write GGUI_{meant[0]}.")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.str("GGUI_ALLOWED_HOSTS", "").replace(",", " ").split()
if (public := urlsplit(GGUI.get("PUBLIC_URL", ""))).hostname:
    ALLOWED_HOSTS.append(public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{public.scheme}://{public.netloc}"]
if public.scheme == "https":  # A reverse proxy terminates TLS.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # These paths use no cookie, and local health checks and agents call them over plain HTTP.
    SECURE_REDIRECT_EXEMPT = [r"^(api|cards?|ggui|metrics|static)\b"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These two ask for HSTS on subdomains and preloading, which would affect hosts that are not
    # ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SILENCED_SYSTEM_CHECKS += ["oauth2_provider.W008"]  # Clients may use http on loopback only.

if EMAIL_URL := env.str("EMAIL_URL", "").strip():
    vars().update(mail_settings(EMAIL_URL))
GGUI.setdefault("MAIL", str(bool(EMAIL_URL)))
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "") or f"ggui@{public.hostname or 'localhost'}"

DATABASES = {
    "default": database_settings(
        url=DATABASE_URL,
        sqlite_file=DATA_DIR / "db.sqlite3",
        pool_size=env.str("GGUI_POOL_SIZE", "").strip() or "10",
    )
}

STORAGES = storage_settings(folder=DATA_DIR / "files", bucket=env.str("GGUI_S3_BUCKET", "").strip())

INSTALLED_APPS = [
    "daphne",
    "ggui_sessions",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "axes",
    "oauth2_provider",
    "ggui_sessions.oauth",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "ggui_sessions.http.outages.OutageMiddleware",
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
# Locking by name alone would let a stranger lock any user out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "oauth/ggui-locked-out.html"
AXES_ENABLE_RETRY_AFTER_HEADER = True
CSRF_FAILURE_VIEW = "ggui_project.csrf.failure"
OAUTH2_PROVIDER_APPLICATION_MODEL = "oauth2_provider.Application"  # makemigrations needs this.
LOGIN_URL = "sign-in"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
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
# drf-spectacular's system check demands this.
REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
ROOT_URLCONF = "ggui_project.urls"
ASGI_APPLICATION = "ggui_project.asgi.application"
TIME_ZONE = "UTC"

# Static files are served from where they are installed, so there is nothing to collect.
STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True
# Under ASGI, Django warns once per file that WhiteNoise reads synchronously.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

log_level = env.str("GGUI_LOG_LEVEL", "").strip().upper() or "INFO"
if log_level not in logging.getLevelNamesMapping():
    raise ImproperlyConfigured("GGUI_LOG_LEVEL: give DEBUG, INFO, WARNING or ERROR.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "ggui_project.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "ggui_sessions": {"level": log_level},
        # Django logs each 4xx response as a warning. Only our own faults belong in the log.
        "django": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
