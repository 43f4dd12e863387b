"""A file goes in, and a file comes out. In between are a streamed answer, a chart and a table."""

import asyncio
import csv
import io
import random
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract, File, FileLimits, View

from .csv_totals import DecimalMark, Totals, UnreadableError, read_totals
from .page import Page

TITLE = "CSV analysis"
SUMMARY = "Upload a CSV file. The agent streams its answer, draws it, and gives you a file back."
CHART_ROWS, TABLE_ROWS = 10, 100
WORD_SECONDS = 0.03


class Bar(BaseModel):
    group: str
    total: float


class Report(Page):
    description: str
    largest: Annotated[list[Bar] | None, View("chart", kind="bar", x="group", y=["total"])] = None
    totals: Annotated[list[dict[str, Any]] | None, View("table")] = None
    result: File | None = None


class Analyse(BaseModel):
    file: Annotated[File, FileLimits(".csv,.tsv,.txt", max_bytes=20_000_000)] = Field(
        title="CSV file"
    )
    group_by: str = Field("", max_length=60, description="A column's name. I can choose one.")
    decimal_mark: DecimalMark | None = Field(None, description="Only if the file leaves it open.")


CONTRACT = Contract(
    props=Report,
    actions={"analyse": Analyse, "sample": {"label": "Use a sample"}},
    streams={"answer": {"schema": str, "mode": "replace"}},
)


def initial_props() -> Report:
    return Report(title=TITLE, description="I add up a file's numbers by one of its columns.")


def write_sample(path: Path) -> None:
    rng, rows = random.Random(1), ["Order no,Region,Revenue,Units"]
    for order in range(1001, 1501):
        [region] = rng.choices(["North", "South", "East", "West", "Online"], [5, 3, 2, 4, 7])
        units = rng.randint(1, 12)
        rows.append(f"{order},{region},{units * rng.uniform(8, 30):.2f},{units}")
    path.write_text("\n".join(rows))


def answer_for(totals: Totals) -> str:
    amount, firsts = totals.amounts[0], [row[0] for row in totals.sums.values()]
    whole, top = sum(firsts), next(iter(totals.sums))
    share = f", or {firsts[0] / whole:.0%} of it" if whole and min(firsts) >= 0 else ""
    left_out = f" Notes and totals that I left out: {totals.left_out}." if totals.left_out else ""
    return (
        f"I read {totals.rows:,} rows, and grouped them by {totals.group}. {amount} adds up to "
        f"{whole:,}. The largest part is {top[:60]}, with {firsts[0]:,}{share}.{left_out}"
    )


def as_csv(totals: Totals) -> bytes:
    def cell(value: str | Decimal) -> str:
        if isinstance(value, Decimal):
            return f"{value:f}"
        return f"'{value}" if value.startswith(tuple("=+-@")) else value  # It is no formula.

    rows: list[list[str | Decimal]] = [[totals.group, *totals.amounts]]
    rows += ([name, *row] for name, row in totals.sums.items())
    csv.writer(text := io.StringIO()).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


async def handle_action(action: Action) -> None:
    card, asked = action.card, action.data
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.csv")
        await (asked.file.save(path) if asked else asyncio.to_thread(write_sample, path))
        options = (asked.group_by.strip(), asked.decimal_mark) if asked else ()
        try:
            totals = await asyncio.to_thread(read_totals, path, *options)
        except UnreadableError as error:
            return await action.refuse(fields={"file": str(error)[:500]})

    words = answer_for(totals).split()
    for count in range(1, len(words) + 1):
        await card.emit("answer", " ".join(words[:count]))
        await asyncio.sleep(WORD_SECONDS)
    shown = [(name[:60], row) for name, row in totals.sums.items()][:TABLE_ROWS]
    more = f" The first {TABLE_ROWS} are below." if len(totals.sums) > TABLE_ROWS else ""
    report = Report(
        title=f"{totals.amounts[0]} by {totals.group}",
        description=f"The result has the totals of all {len(totals.sums):,} groups.{more}",
        largest=[Bar(group=name, total=float(row[0])) for name, row in shown[:CHART_ROWS]],
        totals=[
            {totals.group: name, **dict(zip(totals.amounts, map(float, row), strict=True))}
            for name, row in shown
        ],
        result=await card.attach(as_csv(totals), name="totals.csv"),
    )
    return await action.done(amend=report)
