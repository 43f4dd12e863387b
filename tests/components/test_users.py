"""Code from one user's agent serves that user alone, until an operator promotes it."""

import asyncio

import pytest
from asgiref.sync import async_to_sync

from ggui_sessions.db.runners import InlineRunner
from ggui_sessions.models import App, Blueprint, GguiSession
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.blueprints import versions
from ggui_sessions.tools import Call, find_tool
from tests.components.samples import NOTE, PROPS, note

pytestmark = pytest.mark.django_db


def call(user, name, **arguments):
    caller, tool = Caller(App.objects.get_or_create(name="shop")[0], user=user), find_tool(name)

    async def run():
        return await tool.run(
            Call(caller, InlineRunner(), "", {}, {}, asyncio.Future(), []), arguments
        )

    return async_to_sync(run)().output


def render(user, intent="A note", **options):
    result = call(user, "ggui_render", intent=intent, contract=NOTE, props=PROPS, **options)
    return GguiSession.objects.get(pk=result.session_id).component


def found(user):
    return call(user, "ggui_search_blueprints", query="diary").total


def test_a_users_component_is_theirs_alone_until_it_is_promoted():
    own = render("first", "My diary", component=note("Private"))

    assert [render(user) for user in ("first", "second", "")] == [own, None, None]
    assert [found(user) for user in ("first", "second", "")] == [1, 0, 0]
    with pytest.raises(GguiError, match="no blueprint"):
        call("second", "ggui_render_blueprint", blueprintId=own.blueprint.wire_id)

    versions.pin(own.blueprint, own)

    assert [render(user) for user in ("first", "second", "")] == [own, own, own]
    assert found("second") == 1


def test_a_user_gets_the_apps_component_unless_they_have_their_own():
    own = render("first", component=note("Private"))
    shared = render("", component=note("Shared"))

    assert [render("first"), render("second")] == [own, shared]
    assert render("second", component=note("Private")) != own

    versions.pin(shared.blueprint, None)

    assert render("first") is None


def test_a_render_with_no_component_reads_no_version(django_assert_max_num_queries):
    render("")

    with django_assert_max_num_queries(10) as queries:
        call("", "ggui_render", intent="A note", contract=NOTE, props=PROPS)

    asked = " ".join(query["sql"] for query in queries)
    assert "blueprintversion" not in asked
    assert "ggui_sessions_generation" not in asked


def test_an_app_is_deleted_with_its_versions():
    render("", component=note())

    App.objects.all().delete()

    assert not Blueprint.objects.exists()
