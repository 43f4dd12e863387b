"""People are mailed the gates that wait for them, through a real SMTP server."""

import asyncio
import uuid

import pytest

from tests.support.receivers import links_in, text_of
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture
async def agent(server):
    """An app of its own, or a gate that another file's test has just left would join a mail."""
    return await server.agent("mailers")


@pytest.fixture
def title():
    return f"Pay {uuid.uuid4().hex}?"


async def all_mails(agent, card, mailbox, title):
    """Mail goes out in order, so once a later one has come, none is still on its way."""
    await agent.ask(card, title=(last := uuid.uuid4().hex), answeredBy=["last@partner.example"])
    await mailbox.first("last@partner.example", last)
    return mailbox.about(title)


@pytest.mark.databases("sqlite", "postgresql")
async def test_gates_that_open_together_make_one_mail_each(agent, card, mailbox, title):
    rule = {"groups": ["finance"], "subjects": ["ada"], "except": ["cy"]}
    await asyncio.gather(*(agent.ask(card, title=f"{title} {n}", answeredBy=rule) for n in "123"))

    mails = await all_mails(agent, card, mailbox, title)

    assert sorted(mail["To"] for mail in mails) == ["ada@example.com", "ben@example.com"]
    assert mails[0]["Subject"] == "[mailers] 3 questions wait for your answer"
    assert len(set(links_in(mails[0]))) == 3


async def test_an_agent_cannot_mail_strangers(agent, card, mailbox, title):
    subjects = ["x@elsewhere.example", "guest@PARTNER.example", "a\nb@partner.example", "gone"]
    await agent.ask(card, title=title, answeredBy=subjects)
    await agent.ask(card, title=title)
    assert [m["To"] for m in await all_mails(agent, card, mailbox, title)] == [subjects[1]]


async def test_an_escalation_tells_only_the_new_people(agent, card, mailbox, title):
    steps = [{"afterSeconds": 0.1, "to": "operator"}]
    await agent.ask(card, title=title, answeredBy=["ada"], escalate=steps)

    mail = await mailbox.first("ops@example.com", title)
    await mailbox.first("ada@example.com", title)

    assert mail["Subject"] == f"[mailers] Escalated to you: {title}"
    assert "?" not in links_in(mail)[0]  # An operator must sign in, so the link grants nothing.
    assert len(mailbox.about(title)) == 2


async def test_a_gate_that_closed_meanwhile_is_not_mailed(agent, card, mailbox, title):
    await agent.ask(card, title=title, answeredBy=["ada"], timeoutSeconds=0.01)
    assert await all_mails(agent, card, mailbox, title) == []


async def test_a_title_stays_text(agent, card, mailbox, title):
    odd = "\r\nBcc: x@example.com\n\n<a href='//x'>承認</a> & \u202e =?utf-8?q?x?=\x00"
    await agent.ask(card, title=title + odd, answeredBy=["ada"])

    mail = await mailbox.first("ada@example.com", title)

    plain = f"{title} Bcc: x@example.com <a href='//x'>承認</a> &"
    assert (mail["Bcc"], plain in mail["Subject"], plain in text_of(mail)) == (None, True, True)
    assert mail["Subject"].replace("\u200b", "").endswith("=?utf-8?q?x?=")
    assert text_of(mail, "html").count("<a ") == 1


async def test_a_refused_mail_is_sent_again_as_it_was(agent, card, mailbox, title):
    def taken(words):
        return [mail for mail in mailbox.about(words) if not mail.was_refused]

    mailbox.is_refusing = True
    try:
        await agent.ask(card, title=title, answeredBy=["eve"])
        refused = await mailbox.first("eve@example.com", title)
        await agent.ask(card, title=(later := uuid.uuid4().hex), answeredBy=["eve"])
    finally:
        mailbox.is_refusing = False

    [repeat], [news] = await until(lambda: taken(title)), await until(lambda: taken(later))

    assert repeat["Message-ID"] == refused["Message-ID"] != news["Message-ID"]
