"""A new `startproject` that has ways of its own, and then follows docs/guides/django.md."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.core.management import call_command

from tests.support.server import Server
from tests.support.waiting import until

EMAIL, PASSWORD = "ada@example.com", "a long password"

ITS_OWN = {
    "settings.py": """
import os, sys
import environ

# Importing any of these fails.
sys.modules.update(dict.fromkeys(["axes", "ggui_project", "oauth2_provider", "whitenoise"]))
if "DATABASE_URL" in os.environ:
    DATABASES["default"] = environ.Env().db()
DATABASES["default"]["ATOMIC_REQUESTS"] = True
INSTALLED_APPS += ["rest_framework", "huey.contrib.djhuey", "desk"]
HUEY = {"huey_class": "huey.SqliteHuey", "filename": BASE_DIR / "tasks.db", "immediate": False}
MIDDLEWARE += ["django.contrib.auth.middleware.LoginRequiredMiddleware"]
AUTH_USER_MODEL = "desk.Member"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TIME_ZONE = "Asia/Tokyo"
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.FormParser"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_FILTER_BACKENDS": ["rest_framework.filters.OrderingFilter"],
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.AnonRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {"anon": "1/day"},
    "DEFAULT_VERSIONING_CLASS": "rest_framework.versioning.QueryParameterVersioning",
    "DEFAULT_VERSION": "v7",
    "DATETIME_FORMAT": "%d/%m/%Y",
    "PAGE_SIZE": 1,
}
""",
    "urls.py": """
from django.contrib.auth.views import LoginView
from desk import views

urlpatterns += [
    path("accounts/login/", LoginView.as_view()),
    path("refunds/new/", views.new_refund),
    path("refunds/<int:pk>/", views.refund),
    path("retitle/<session_id>/", views.retitle),
    path("api/v1/me/", views.me),
]
""",
    "asgi.py": """
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path
from desk.views import Echo

sockets = URLRouter([path("ws", Echo.as_asgi())])
application = ProtocolTypeRouter({"http": application, "websocket": sockets})
""",
}

THE_APP = ("settings.py", 'INSTALLED_APPS += ["ggui_sessions"]')
# Each with the check that names it while it is missing.
STEPS = {
    "ggui_sessions.E001": (
        "urls.py",
        "from django.urls import include\n"
        'urlpatterns += [path("ggui/", include("ggui_sessions.urls"))]',
    ),
    "ggui_sessions.E002": ("settings.py", 'ASGI_APPLICATION = "product.asgi.application"'),
    "ggui_sessions.W002": (
        "asgi.py",
        "from ggui_sessions.asgi import GguiApplication\n"
        "application = GguiApplication(application)",
    ),
    "ggui_sessions.W003": ("settings.py", 'INSTALLED_APPS.insert(0, "daphne")'),
    "ggui_sessions.W004": (
        "settings.py",
        'if "sqlite" in DATABASES["default"]["ENGINE"]: DATABASES["default"]["OPTIONS"] = '
        '{"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL"}',
    ),
}
WITH_OAUTH = [
    ("settings.py", 'del sys.modules["oauth2_provider"]'),
    ("settings.py", "from ggui_sessions.oauth.settings import OAUTH2_PROVIDER"),
    ("settings.py", 'INSTALLED_APPS += ["oauth2_provider", "ggui_sessions.oauth"]'),
    ("urls.py", 'urlpatterns += [path("", include("ggui_sessions.oauth.urls"))]'),
]


def migrate_and_add_member():
    call_command("makemigrations", "desk", verbosity=0)
    call_command("migrate", verbosity=0)
    get_user_model().objects.create(email=EMAIL, password=make_password(PASSWORD))


class Product(Server):
    settings = "product.settings"

    def __init__(self, folder, *, env=None):
        super().__init__(folder, env=env)
        command = [sys.executable, "-m", "django", "startproject", "product", folder]
        subprocess.run(command, env=self.env, check=True)
        shutil.copytree(Path(__file__).with_name("desk"), folder / "desk")
        for name, code in [*ITS_OWN.items(), THE_APP]:
            self.add(name, code)

    def add(self, name, code):
        with (self.folder / "product" / name).open("a") as file:
            file.write(f"\n{code}\n")

    async def manage(self, *arguments, check=True):
        command = [sys.executable, "manage.py", *arguments]
        done = await asyncio.to_thread(
            subprocess.run, command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    async def start(self):
        await self.run(migrate_and_add_member)
        command = [sys.executable, "manage.py", "runserver", "--noreload", str(self.port)]
        with self.log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        await until(self._answers)

    @asynccontextmanager
    async def task_worker(self):
        """Run the task queue's worker, and give the path of its log."""
        command = [sys.executable, "manage.py", "run_huey", "--max-delay=0.2"]
        with (path := self.folder / "tasks.log").open("w") as log:
            worker = await asyncio.create_subprocess_exec(
                *command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        try:
            yield path
        finally:
            worker.kill()
            await worker.wait()

    async def _answers(self):
        assert self.process.returncode is None, self.output
        with suppress(aiohttp.ClientConnectionError):
            return (await self.http.get("/accounts/login/")).ok
