"""The programs in docs/examples, run as they are."""

import asyncio
import contextlib
import itertools
import random
import sqlite3
from functools import partial

import pytest

from docs.examples.expense_worker import read_claims
from tests.client.participants import ROOT, answered, follow, next_line, program, repainted
from tests.support.waiting import until

EXAMPLES = ROOT / "docs" / "examples"
CARDS = 600
AT_ONCE = 6


@pytest.mark.databases("sqlite")
async def test_the_agent_in_the_readme_greets_a_visitor(agent, tabs):
    async with program(agent, EXAMPLES / "greeter.py") as greeter:
        tab = await follow(tabs, await next_line(greeter))
        await tab.act("greet", {"name": "Ada"})

        assert await repainted(tab) == {"notice": "Hello, Ada!"}


@pytest.mark.databases("sqlite")
async def test_the_worker_books_no_row_that_it_did_not_declare(server, tabs, tmp_path):
    office = Office(agent := await server.agent("strays"), tmp_path)
    card = await agent.render({"actionSpec": {"ship": {"label": "Ship"}}}, queue="expenses")
    tab = await tabs.open(card, journal=True)
    await tab.respond(await agent.ask(card), "deny")

    async with office.run("work"):
        assert (await answered(tab, "ship"))["outcome"] == "refused"

    assert office.rows("answers") == []


def manager_of(expense):
    return f"manager{expense % 7}@example.com"


def answers_to(expense):
    comments = [("comment", f"note {n}") for n in range(2 if expense % 10 == 0 else 0)]
    return [*comments, ("reject", "No receipt") if expense % 13 == 0 else ("approve", None)]


class Office:
    """The worker's books, and its processes."""

    def __init__(self, agent, folder):
        self.agent, self.path = agent, folder / "books.sqlite3"
        self.kills = 0

    def rows(self, table):
        with contextlib.closing(sqlite3.connect(self.path)) as books:
            if not books.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
                return []
            return books.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()

    async def keep_killing(self, *command, table, total, seed):
        """Run a command, and kill it each time the table has grown by a random number of rows."""
        luck = random.Random(seed)
        while (done := len(self.rows(table))) < total:
            goal = min(total, done + luck.randint(60, 200))
            async with self.run(*command):
                while (done := len(self.rows(table))) < goal:
                    await until(lambda done=done: len(self.rows(table)) > done)
                    await asyncio.sleep(luck.random() / 10)  # Any point of the loop, not one.
            self.kills += 1

    def run(self, *command):
        return program(self.agent, EXAMPLES / "expense_worker.py", "--books", self.path, *command)


@pytest.mark.slow
async def test_workers_killed_at_random_book_every_answer_once_and_in_order(server, tabs, tmp_path):
    office = Office(agent := await server.agent("back-office"), tmp_path)
    lines = [f"{n},{manager_of(n)},Taxi,{n}.50" for n in range(CARDS)]
    (csv := tmp_path / "expenses.csv").write_text("\n".join(["id,manager,purpose,amount", *lines]))
    await office.keep_killing("send", csv, table="outbox", total=CARDS, seed=0)
    unanswered = office.rows("outbox")
    random.Random(1).shuffle(unanswered)

    async def answer():
        while unanswered:
            expense, _, link = unanswered.pop()
            tab = await follow(tabs, link)
            for name, text in answers_to(int(expense)):
                await tab.act(name, text and {"text": text})
            await tab.socket.close()

    work = ("work", "--lease-seconds", "2")
    total = sum(len(answers_to(n)) for n in range(CARDS))
    office.kills = 0
    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(answer())
        for seed in 2, 3:
            group.create_task(office.keep_killing(*work, table="answers", total=total, seed=seed))

    async def decision_on(card):
        props = (await agent.call("ggui_get_session", sessionId=card["id"]))["props"]
        return props["status"] != "pending" and props

    # The last kills may have come between a booking and its repaint.
    async with office.run(*work):
        cards = await agent._all("/api/v1/sessions/")
        shown = [await until(partial(decision_on, card)) for card in cards]

    assert office.kills >= 6
    by_expense = sorted(office.rows("answers"), key=lambda row: int(row[1]))
    booked = {
        int(expense): [row[2:] for row in rows]
        for expense, rows in itertools.groupby(by_expense, key=lambda row: row[1])
    }
    assert booked == {
        n: [(manager_of(n), *answer) for answer in answers_to(n)] for n in range(CARDS)
    }
    assert sorted((int(props["amount"]), props["status"]) for props in shown) == [
        (n, "rejected" if n % 13 == 0 else "approved") for n in range(CARDS)
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7,ada,Taxi,12,50", "more cells than"),
        ('7,ada,Taxi,"12,50"', "amount: Input should be a valid number"),
        ("7;ada;Taxi;12.50", "manager: Input should be a valid string"),
    ],
)
def test_the_sender_names_the_line_that_it_cannot_read(tmp_path, line, cause):
    (csv := tmp_path / "expenses.csv").write_text(f"id,manager,purpose,amount\n6,bo,Bus,2\n{line}")
    with pytest.raises(SystemExit, match=f"line 3: .*{cause}"):
        read_claims(csv)
