"""Operators add webhooks, see each delivery, and send one again."""

import re
from itertools import chain, repeat

from standardwebhooks import Webhook

from tests.support.contracts import BOARD
from tests.support.receivers import webhook_receiver
from tests.support.waiting import until


async def test_a_webhook_from_being_added_to_being_removed(server, root, viewer):
    agent = await server.agent("hooked")
    [app] = re.findall(r'value="(\d+)">hooked<', (await root.get("webhook/add/")).html)
    async with webhook_receiver() as receiver:
        receiver.statuses = {"/token-123": chain([410, 200], repeat(500))}
        form = {"app": app, "kind": "signed", "on_gate_opened": "on"}
        assert "whole address" in (await root.post("webhook/add/", url="nowhere", **form)).text
        added = await root.post("webhook/add/", url=f"{receiver.url}/token-123", **form)
        [secret], [hook] = re.findall(r"whsec_\S+", added.text), await root.find("webhook")
        card = await agent.render(BOARD)
        await agent.ask(card, title="<b>Pay?</b>")
        [notice] = await root.find("notice", q=card.id)

        async def page_says(words):
            return words in (await viewer.get(f"notice/{notice}/change/")).text

        await until(lambda: page_says("It answered 410."))
        assert await page_says("<b>Pay?</b>")
        seen = await viewer.get(f"webhook/{hook}/change/")
        assert ("It is paused" in seen.text, "token-123" in seen.html) == (True, False)
        assert f"(no. {hook})" in seen.text
        assert secret not in (await root.get(f"webhook/{hook}/change/")).html

        await root.do("webhook", "resume", hook)
        await until(lambda: page_says("Outcome Sent"))
        assert "Status Working" in (await viewer.get(f"webhook/{hook}/change/")).text
        await root.do("notice", "resend", notice)
        posts = await receiver.wait_for("/token-123", 3)

        async def is_failing():
            return "Status Failing" in (await viewer.get(f"webhook/{hook}/change/")).text

        await until(is_failing)

    assert Webhook(secret).verify(posts[2].body, posts[2].headers) == posts[0].json
    await root.do("webhook", "remove", hook)
    assert await root.find("notice", q=card.id) == []
