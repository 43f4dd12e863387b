"""Each permission has a name of its own, grants something, and leads to no forbidden page."""

import html
import re

import pytest
from django.contrib.auth.models import Permission

from tests.admin import local
from tests.admin.site import MODELS, ROOT

VIEWING = [f"view_{model}" for model in [*MODELS, "apptheme"]]
WEBHOOK = {"kind": "signed", "url": "http://localhost:9/", "on_gate_opened": "on"}


def test_no_permission_is_named_like_another(db):
    names = list(Permission.objects.values_list("name", flat=True))
    ours = Permission.objects.filter(content_type__app_label="ggui_sessions")

    assert [permission.name for permission in ours if names.count(permission.name) > 1] == []
    for_viewing = {p.codename for p in ours if p.codename.startswith("view_")}
    assert for_viewing == set(VIEWING)


@pytest.mark.parametrize(
    "permission",
    [*VIEWING, "change_apptheme", "answer_gate", "add_app", "add_apikey", "change_blueprint"],
)
def test_one_permission_opens_its_list_and_every_link_from_there(
    operator, operator_with, permission
):
    card = local.render()
    local.click(card)
    local.agent.update(card, {"title": "Two"})
    operator.post("webhook/add/", app=operator.find("app")[0], **WEBHOOK)
    local.ask(card)
    local.attach(card, "notes.txt")
    operator.post("apikey/add/", app=operator.find("app")[0])
    operator.post(
        "apptheme/add/", app=operator.find("app")[0], name="a", radius=8, density="normal"
    )
    holder, model = operator_with(permission), permission.partition("_")[2]
    assert holder.find(model)

    paths = [""]
    for path in paths:  # The list grows as links are found. `get` fails on any status but 200.
        links = re.findall(rf'(?:href|data-card|data-url)="{ROOT}([^"?#]*)', holder.get(path).html)
        paths += sorted(set(map(html.unescape, links)) - set(paths))

    assert f"{model}/" in paths


def test_viewing_host_sessions_shows_nothing_of_their_cards(operator_with):
    local.render("A private intent")
    holder = operator_with("view_hostsession", "export_gguisession")
    [chat] = holder.find("hostsession")

    page = holder.get(f"hostsession/{chat}/change/")

    assert ("you need the permission" in page.text, "private" in page.html) == (True, False)
    assert holder.do("hostsession", "export", chat).type == "text/html"
