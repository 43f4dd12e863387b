"""No page asks the database more often, or for more, as its rows grow."""

import re

import pytest

from tests.admin import growth, local
from tests.support.contracts import BOARD


async def test_query_counts_do_not_grow_with_the_rows(start_server):
    server = await start_server()
    await server.key("growth")

    await server.run(growth.grow, entries=20, epochs=2, sessions=10)
    few = await server.run(growth.query_counts)
    await server.run(growth.grow, entries=400, epochs=30, sessions=1200)
    many = await server.run(growth.query_counts)

    # A timeline that does not begin with the render reads the props that its page starts from.
    grown = {page: count - few[page] for page, count in many.items() if count > few[page]}
    assert grown == {"Long session": 1, "Long session, early pages": 1}


@pytest.mark.databases("sqlite")
async def test_few_expired_sessions_are_found_without_a_pass_over_all(start_server):
    server = await start_server()
    await (await server.agent()).render(BOARD)

    plans = await server.run(growth.query_plans, "gguisession/?status=expired")

    assert "ggui_sessions_expiring" in plans
    assert "SCAN ggui_sessions_gguisession" not in plans


@pytest.mark.parametrize("model", ["gguisession", "hostsession", "gate"])
def test_a_rare_word_is_found_without_a_pass_over_any_table(db, model):
    local.ask(local.render("A rare word"), "A rare word")

    plans = growth.query_plans(f"{model}/?q=rare")

    assert "ggui_search_trigrams" in plans
    # The sidebar lists all apps, and the host names of the latest host sessions.
    scanned = re.findall(r"SCAN (?!ggui_search_trigrams|ggui_sessions_app|subquery)(\S+)", plans)
    assert scanned in ([], ["ggui_sessions_hostsession"]), plans
