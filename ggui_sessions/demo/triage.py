"""A table with row actions and a bulk action. Only the rows that change are sent."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Ticket triage"
SUMMARY = "Thirty tickets, with buttons on each row and a bulk action. Only changed rows are sent."

Priority = Literal["urgent", "high", "normal", "low"]
Team = Literal["Billing", "Identity", "Mobile", "Platform"]


class Ticket(BaseModel):
    id: str
    subject: str
    priority: Priority
    team: Team | None = None
    opened: dt.date


class Inbox(Page):
    tickets: list[Ticket]


class Filter(BaseModel):
    priority: Literal["all", Priority] = "all"


class Close(BaseModel):
    ticket_id: str


class Assign(BaseModel):
    ticket_id: str
    team: Team


class CloseMany(BaseModel):
    ticket_ids: list[str] = Field(min_length=1)


CONTRACT = Contract(
    props=Inbox,
    actions={"assign": Assign, "close": Close, "close_selected": CloseMany},
    context=Filter,
)

SUBJECTS: dict[Priority, list[str]] = {
    "urgent": ["Checkout fails with saved cards", "SSO sign-in loops", "Charged twice in March"],
    "high": [
        "Webhooks arrive an hour late",
        "App crashes on photo upload",
        "Reset e-mail never arrives",
        "Wrong VAT on EU invoices",
        "Export stops at 10,000 rows",
        "Two-factor codes are refused",
    ],
    "normal": [
        "Search misses accented names",
        "Push alerts arrive twice",
        "Cannot remove a former admin",
        "Reports use the wrong time zone",
        "Coupon ignored on yearly plan",
        "Slow dashboard on Mondays",
        "Invite link expires too soon",
        "CSV import drops leading zeros",
        "Offline edits are not synced",
        "Seat count is off by one",
        "API pages skip a record",
        "Receipt lacks the PO number",
    ],
    "low": [
        "Typo on the pricing page",
        "Dark logo on dark theme",
        "Add a Portuguese translation",
        "Tooltip covers the Save button",
        "Avatar looks blurry on tablets",
        "Sort order is not remembered",
        "Old address in the footer",
        "Add a shortcut for search",
        "Week should start on Monday",
    ],
}


def initial_props() -> Inbox:
    today = dt.datetime.now(dt.UTC).date()
    reports = [(priority, subject) for priority in SUBJECTS for subject in SUBJECTS[priority]]
    tickets = [
        Ticket(
            id=f"T-{101 + n}",
            subject=subject,
            priority=priority,
            opened=today - dt.timedelta(n % 9),
        )
        for n, (priority, subject) in enumerate(reports[n * 7 % 30] for n in range(30))
    ]
    return Inbox(title="Support inbox", tickets=tickets)


async def handle_action(action: Action) -> None:
    card, data = action.card, action.data
    still_open = {ticket["id"] for ticket in (await card.state()).props["tickets"]}
    chosen = still_open & set(data.ticket_ids if isinstance(data, CloseMany) else [data.ticket_id])
    names = ", ".join(sorted(chosen))
    if not chosen:
        await action.refuse("Someone has closed that already.")
    elif isinstance(data, Assign):
        await card.amend_rows("tickets", upsert=[{"id": data.ticket_id, "team": data.team}])
        await card.amend(notice=f"{names} went to {data.team}.")
    elif chosen == still_open:
        await card.amend(tickets=initial_props().tickets, notice="Inbox zero! Here are 30 more.")
    else:
        await card.amend_rows("tickets", remove=chosen)
        await card.amend(notice=f"Closed {names}. {len(still_open - chosen)} to go.")
