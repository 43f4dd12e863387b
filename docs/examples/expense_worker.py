"""A back office that sends expense approvals by link, and acts once on each answer.

    python expense_worker.py send expenses.csv    # columns: id, manager, purpose, amount
    python expense_worker.py work                 # as many of these as you like

Either may be killed at any moment and started again.
"""

import argparse
import asyncio
import csv
import math
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, FiniteFloat, ValidationError

from ggui_sessions.client import CardExpiredError, CardNotFoundError, Client, Contract

QUEUE = "expenses"
FORMAT = "Give id,manager,purpose,amount, with amounts such as 1234.50."
TABLES = """
CREATE TABLE IF NOT EXISTS outbox (expense TEXT PRIMARY KEY, manager TEXT, link TEXT);
CREATE TABLE IF NOT EXISTS answers (
    action_id TEXT PRIMARY KEY, expense TEXT, manager TEXT, answer TEXT, note TEXT
);
"""


class Claim(BaseModel, str_strip_whitespace=True, str_min_length=1):
    id: str
    manager: str
    purpose: str
    amount: FiniteFloat


class Expense(BaseModel):
    title: str
    amount: float
    status: Literal["pending", "approved", "rejected"] = "pending"
    notice: str | None = None


class Note(BaseModel):
    text: str


APPROVAL = Contract(props=Expense, actions={"approve": None, "reject": Note, "comment": Note})


def read_claims(path: Path) -> list[Claim]:
    claims = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in (rows := csv.DictReader(file)):
            place = f"{path}, line {rows.line_num}"
            if None in row:
                sys.exit(f"{place}: more cells than headings. {FORMAT}")
            try:
                claims.append(Claim.model_validate(row))
            except ValidationError as error:
                fault = error.errors()[0]
                sys.exit(f"{place}: {fault['loc'][0]}: {fault['msg']}. {FORMAT}")
    return claims


async def send(ggui: Client, books: sqlite3.Connection, claims: list[Claim]) -> None:
    for claim in claims:
        if books.execute("SELECT 1 FROM outbox WHERE expense = ?", [claim.id]).fetchone():
            continue
        expense = Expense(title=claim.purpose, amount=claim.amount)
        # After a crash between here and the INSERT, `ref` gives the same card again.
        card = await ggui.render("Approve an expense", APPROVAL, expense, ref=claim.id, queue=QUEUE)
        link = await card.link(claim.manager)
        # Your mailer sends what is in the outbox.
        books.execute("INSERT INTO outbox VALUES (?, ?, ?)", [claim.id, claim.manager, link])


async def work(ggui: Client, books: sqlite3.Connection, lease_seconds: int) -> None:
    async for action in ggui.actions(QUEUE, APPROVAL, lease_seconds=lease_seconds):
        if action.name not in ("approve", "reject", "comment"):  # Any card can join a queue.
            await action.refuse("The expense office does not handle this.")
            continue
        note = action.data.text if isinstance(action.data, Note) else None
        # An action can arrive twice, but its id is the primary key, so it is booked once.
        books.execute(
            "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?)",
            [action.id, action.ref, action.subject, action.name, note],
        )
        decision = books.execute(
            "SELECT answer, manager FROM answers WHERE expense = ? AND answer != 'comment' "
            "ORDER BY rowid",  # The first decision stands.
            [action.ref],
        ).fetchone()
        status, notice = "pending", f"Noted: {note}"
        if decision:
            status = "approved" if decision[0] == "approve" else "rejected"
            notice = f"{status.title()} by {decision[1]}."
        with suppress(CardExpiredError, CardNotFoundError):  # The answer counts all the same.
            await action.card.amend(status=status, notice=notice)


async def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--books", default="books.sqlite3")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("send").add_argument("csv", type=Path)
    commands.add_parser("work").add_argument("--lease-seconds", type=int, default=60)
    options = parser.parse_args()

    books = sqlite3.connect(options.books, isolation_level=None, timeout=30)
    books.executescript(TABLES)
    async with Client(retry_seconds=math.inf) as ggui:
        if options.command == "send":
            await send(ggui, books, read_claims(options.csv))
        else:
            await work(ggui, books, options.lease_seconds)


if __name__ == "__main__":
    asyncio.run(main())
