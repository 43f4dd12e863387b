"""System checks name each step that a host project has missed."""

import re
import subprocess
import sys

import pytest
from django.http import HttpResponse
from django.urls import include, path

from ggui_sessions.checks import check_installation
from tests.embedding.product import STEPS, Product

urlpatterns = [path("ws", HttpResponse), path("", include("ggui_sessions.urls"))]


class Replica:
    def db_for_read(self, model, **hints):
        return "replica"


@pytest.mark.slow
async def test_a_new_project_is_led_through_every_step(tmp_path):
    product = Product(tmp_path)
    await product.http.close()

    for check, step in STEPS.items():
        assert check in (await product.manage("check", check=False)).stderr
        product.add(*step)

    done = await product.manage("check", "--fail-level=WARNING")
    assert re.match("System check identified no issues", done.stdout)


def test_the_wrapper_can_be_imported_before_django_is_set_up():
    """`runserver` and the checks set it up first, so only a production server would show this."""
    subprocess.run([sys.executable, "-c", "import ggui_sessions.asgi"], check=True)


@pytest.mark.parametrize(
    ("name", "value", "check"),
    [
        ("ROOT_URLCONF", __name__, "W001"),
        ("ASGI_APPLICATION", "nowhere.asgi.application", "W002"),
        ("TEMPLATES", [], "E003"),
        ("STATICFILES_FINDERS", [], "E004"),
        ("DATABASE_ROUTERS", [Replica()], "E005"),
        ("USE_TZ", False, "E006"),
    ],
)
def test_a_setting_that_breaks_cards_is_named(settings, name, value, check):
    assert check_installation() == []

    setattr(settings, name, value)

    assert [message.id for message in check_installation()] == [f"ggui_sessions.{check}"]
