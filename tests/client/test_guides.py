"""Each guide's example does what its page says that the reader will see."""

import re

import aiohttp
import pytest

from ggui_sessions.testing.person import Person
from tests.client.participants import ROOT, follow, next_line, program

DOCS = ROOT / "docs"
pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture
async def agent(server, request):
    """An app of the test's own, so that the person finds only this example's card."""
    return await server.agent(request.node.name[:64])


@pytest.fixture
def reader(agent):
    with Person(agent.server.url, agent.key) as person:
        person.timeout = 30
        yield person


def example(agent, name, *arguments):
    return program(agent, "-u", DOCS / "examples" / name, *arguments)


async def expect_line(process, line, *, shown_in):
    assert await next_line(process) == line
    assert line in (DOCS / "guides" / shown_in).read_text()


async def test_a_refund_runs_with_the_edited_amount(agent, reader):
    async with example(agent, "approve_a_refund.py") as refunding:
        link = await next_line(refunding)
        gate = reader.gate()
        assert gate.card_id in link
        gate.decide(gate.call("refund").edit(amount=40))

        line = "Refunded 40.00 for order 7."
        await expect_line(refunding, line, shown_in="approve-tool-calls.md")


async def test_a_refund_that_exits_runs_once_after_its_approval(agent, reader):
    async with example(agent, "refund_later.py") as asking:
        assert (await next_line(asking)).startswith("http")
        assert "is waiting" in await next_line(asking)
    gate = reader.gate()
    gate.decide(gate.call("refund").approve())

    async with example(agent, "refund_later.py") as refunding:
        line = "Refunded 120.00 for order 7."
        await expect_line(refunding, line, shown_in="approve-tool-calls.md")
    async with example(agent, "refund_later.py") as repeating:
        assert "earlier attempt" in await next_line(repeating)


async def test_each_button_shows_the_deals_in_its_view(agent, tabs):
    async with example(agent, "choose_a_view.py") as showing:
        link = await next_line(showing)
        guessed = (await agent.session(await agent.follow(link)))["view"]
        assert guessed["props"]["deals"]["as"] == "table"

        tab = await follow(tabs, link)
        for name in "board", "chart", "table":
            await tab.act(f"show_{name}")
            assert (await tab.next("props_update"))["view"]["props"]["deals"]["as"] == name


async def test_a_payment_waits_for_its_second_approver(agent, reader):
    async with example(agent, "two_approvers.py") as paying:
        assert [(await next_line(paying)).split()[0] for _ in range(3)] == ["ada", "ben", "cy"]
        reader.gate(subject="ada").approve()
        reader.gate(subject="ben").approve()

        await expect_line(paying, "Approved by ada and ben", shown_in="work-with-a-team.md")


async def test_a_text_file_comes_back_sorted_and_other_bytes_are_refused(agent, reader, tmp_path):
    def send(content):
        (path := tmp_path / "fruit.txt").write_bytes(content)
        card.act("sort", {"text_file": card.upload("sort", path)})
        return card.reply()

    async with example(agent, "sort_a_file.py") as sorting:
        await next_line(sorting)
        card = reader.card()

        assert send(b"\xff\xfe").fields == {"text_file": "This is not UTF-8 text."}
        assert send(b"pear\napple\nfig\n").message == "Sorted 3 lines."
        assert card.download(card.props["result"]) == b"apple\nfig\npear\n"


async def test_the_shops_page_holds_a_card_for_its_customer(agent, reader):
    async with example(agent, "shop_page.py", "0") as shop, aiohttp.ClientSession() as http:
        page = await (await http.get(await next_line(shop))).text()
        script, link = re.findall(r'src="(.*?)"', page)
        assert "ggui-card" in await (await http.get(script)).text()
        assert (await agent.follow(link)).slice["actor"]["subject"] == "customer-17"
        reader.card(subject="customer-17").act("rate", {"rating": 4})

        line = "customer-17 gave 4 stars."
        await expect_line(shop, line, shown_in="put-cards-in-your-product.md")


async def test_a_loop_runs_over_mcp(agent, reader):
    async with example(agent, "over_mcp.py") as host:
        await next_line(host)
        reader.card().act("choose", "Soup")

        await expect_line(host, "Soup it is.", shown_in="use-a-chat-host.md")
        assert reader.card().props == {"notice": "Soup it is."}


async def test_the_deployment_check_passes(agent):
    async with example(agent, "check_deployment.py") as check:
        assert (await next_line(check)).endswith(agent.server.url)
        for line in "A click went through the WebSocket.", "The agent heard it.":
            await expect_line(check, line, shown_in="deploy.md")
        assert await check.wait() == 0


async def test_a_component_draws_the_card(agent, reader):
    async with example(agent, "custom_card.py") as greeter:
        card = await agent.follow(await next_line(greeter))
        reader.card().act("greet", {"name": "Ada"})

        reader.card().wait_for(title="Hello, Ada!")
        assert "function Greeter" in str(
            await agent.call("ggui_get_render_source", sessionId=card.id)
        )
