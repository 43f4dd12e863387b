"""An operator who is limited to some apps sees and changes nothing of the others."""

import html
import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission

from ggui_sessions.admin.limits import LimitedAdmin
from ggui_sessions.local import LocalAgent
from ggui_sessions.models import ApiKey, App, OperatorLimit
from tests.admin import local
from tests.admin.site import MODELS, ROOT
from tests.support.contracts import BOARD

SECRET = "zanzibar"


def fill(operator, name):
    """Give an app a row of every model, with its name in every text."""
    agent = LocalAgent(name)
    card = agent.render(name, BOARD, {}, host_session=(f"{name}-host", f"{name}-chat")).session_id
    app = App.objects.get(name=name).pk
    hook = {"kind": "signed", "url": f"http://{name}.localhost/", "on_gate_opened": "on"}
    operator.post("webhook/add/", app=app, **hook)
    operator.post("apikey/add/", app=app, label=name)
    click = {"kind": "dispatch", "payload": {"intent": "say", "actionData": name}}
    agent.call("ggui_runtime_submit_action", session_id=card, **click)
    agent.update(card, {"title": name})
    agent.call("ggui_open_gate", session_id=card, kind="permission", title=name)
    local.attach(card, name)
    return card


@pytest.fixture
def limited(operator, operator_with):
    """Holds every permission of ours, for the app "shop" alone."""
    holder = operator_with("view_app")
    ours = Permission.objects.filter(content_type__app_label__startswith="ggui")
    holder.user.user_permissions.set(ours)
    holder.own, holder.other = fill(operator, "shop"), fill(operator, SECRET)
    OperatorLimit.objects.create(user=holder.user).apps.set(App.objects.filter(name="shop"))
    return holder


def test_no_page_that_can_be_reached_shows_another_app(limited):
    paths = ["", "blueprint/write/"]
    for path in paths:
        page = limited.get(path).html
        assert (SECRET in page, limited.other[:8] in page) == (False, False), path
        links = re.findall(rf'(?:href|data-card|data-url)="{ROOT}([^"?#]*)', page)
        paths += sorted(set(map(html.unescape, links)) - set(paths))

    assert {f"{model}/" for model in MODELS} <= set(paths)
    for path in "access/add/", "consent/":
        assert SECRET not in limited.client.get(f"/admin/ggui_oauth/{path}").text
    assert "Open gates 1 " in limited.get().text


@pytest.mark.parametrize("model", MODELS)
def test_another_apps_rows_cannot_be_found_opened_or_exported(operator, limited, model):
    own = limited.find(model)
    others = [pk for pk in operator.find(model) if pk not in own]
    assert (bool(own), bool(others)) == (True, True)

    for text in SECRET, limited.other:
        assert not set(limited.find(model, q=text)) & set(others)
    replies = [
        limited.get(f"{model}/{pk}/{page}/") for pk in others for page in ("change", "history")
    ]
    replies += [limited.do(model, action, others) for action in ("export", "export_csv")]
    assert not any(SECRET in reply.html or limited.other in reply.html for reply in replies[-2:])
    assert not any(SECRET in reply.html for reply in replies)


def test_another_apps_rows_cannot_be_changed(operator, limited):
    app = App.objects.get(name=SECRET)
    [gate] = operator.find("gate", q=SECRET)
    limited.post(f"gate/{gate}/answer/", action="approve")
    limited.do("gguisession", "delete_selected", limited.other)
    limited.post("apikey/add/", app=app.pk, label="mine")
    limited.post(f"app/{app.pk}/retention/", retention_days=1)

    assert operator.find("gate", q=SECRET) == [gate]
    assert not ApiKey.objects.filter(label="mine").exists()
    assert App.objects.get(pk=app.pk).retention_days is None
    assert limited.post("operatorlimit/add/").status == 403


def test_a_limit_that_has_lost_its_apps_shows_nothing(limited):
    OperatorLimit.objects.get().apps.clear()
    assert limited.find() == []


def test_every_admin_of_an_apps_rows_is_limited():
    ours = [each for each in admin.site._registry.values() if "ggui" in each.opts.app_label]
    assert [each.model for each in ours if not isinstance(each, LimitedAdmin)] == [OperatorLimit]
