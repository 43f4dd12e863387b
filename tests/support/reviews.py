"""Tool calls to review, and how a person decides them. `shown` is a page or a frame."""

import re

from playwright.async_api import expect

from .card_page import button

SEND = re.compile("^(Send (decisions|rejection|response)|Approve (all|the other)|Run with these)")
REFUND = {
    "id": "refund",
    "name": "refund",
    "arguments": {"10": 2**63 - 1, "2": 1.0, "amount": 400, "note": "a \r\nb ", "code": None},
    "schema": {
        "properties": {
            "amount": {"type": "number", "maximum": 500},
            "notify": {"type": "boolean", "default": True},
        }
    },
}
SQL = {"id": "sql", "name": "run_sql", "arguments": {"query": "DELETE FROM users -- \u202e<b>"}}
MAIL = {
    "id": "mail",
    "name": "send_email",
    "arguments": {"body": "Hello", "to": ["ada@example.com"], "subject": "Your refund"},
    "allowed": ["approve", "reject"],
}


async def decisions_of(agent, gate_id):
    return (await agent.answer_to(gate_id))["values"]["decisions"]


def call_of(shown, name, nth=0):
    """The call to the tool of that name. `nth` tells several calls to one tool apart."""
    return shown.get_by_role("group", name=name, exact=True).nth(nth)


async def decide(shown, name, choice, *, nth=0, message=None, edits=None):
    """Press Approve, Edit, Reject or Respond. `edits` has the text to type, by argument."""
    call = call_of(shown, name, nth)
    await button(call, choice).click()
    for argument, text in (edits or {}).items():
        control = call.get_by_label(argument, exact=True)
        is_choice = await control.evaluate("control => control.matches('select')")
        await (control.select_option if is_choice else control.fill)(text)
    if message is not None:
        await call.get_by_role("textbox").fill(message)


def send_button(shown):
    """Approving a review's only call needs none: that click sends it."""
    return shown.get_by_role("button", name=SEND)


async def send_decisions(shown):
    """Send what was decided, approving any other call, and wait until the server has it."""
    await send_button(shown).click()
    await expect(shown.locator(".review-choices")).to_have_count(0)
