"""A dashboard. Rows of a date and numbers become a chart, with no code for the card."""

import datetime as dt
import random
from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Sales dashboard"
SUMMARY = "Figures and a chart, drawn from plain rows. Choose a region and the agent recomputes."

SHARES = {"Americas": 0.46, "Europe": 0.35, "Asia": 0.19}
BASKET_ONLINE, BASKET_RETAIL = 112, 64


class Week(BaseModel):
    week: dt.date
    online: int
    retail: int


class Sales(Page):
    description: str
    currency: str = "USD"
    revenue: int
    orders: int
    average_price: float = Field(title="Average order")
    growth_percent: float = Field(title="Growth")
    weekly_revenue: list[Week]


class Filters(BaseModel):
    region: Literal["World", "Americas", "Europe", "Asia"] = "World"
    period: Literal["6 weeks", "12 weeks", "26 weeks"] = "12 weeks"


CONTRACT = Contract(props=Sales, actions={"refresh": None}, context=Filters)


def sales_in(monday: dt.date, regions: list[str]) -> Week:
    """Made-up figures, which are the same whenever they are asked for."""
    trend = 1 + (monday - dt.date(2024, 1, 1)).days / 250
    online = retail = 0.0
    for region in regions:
        rng = random.Random(f"{region} {monday}")
        online += SHARES[region] * 9_000 * trend * rng.uniform(0.85, 1.15)
        retail += SHARES[region] * 24_000 * rng.uniform(0.8, 1.2)
    return Week(week=monday, online=round(online), retail=round(retail))


def report(filters: Filters) -> Sales:
    today, count = dt.datetime.now(dt.UTC).date(), int(filters.period.split()[0])
    regions = [region for region in SHARES if filters.region in (region, "World")]
    mondays = [today - dt.timedelta(today.weekday(), weeks=ago) for ago in range(2 * count, 0, -1)]
    weeks = [sales_in(monday, regions) for monday in mondays]
    totals = [week.online + week.retail for week in weeks]
    before, revenue = sum(totals[:count]), sum(totals[count:])
    online = sum(week.online for week in weeks[count:]) / revenue
    orders = sum(w.online // BASKET_ONLINE + w.retail // BASKET_RETAIL for w in weeks[count:])
    return Sales(
        title=f"Sales: {filters.region}, last {filters.period}",
        description=f"Online brought in **{online:.0%}** of revenue. "
        f"Growth is against the {filters.period} before.",
        revenue=revenue,
        orders=orders,
        average_price=round(revenue / orders, 2),
        growth_percent=round(100 * (revenue / before - 1), 1),
        weekly_revenue=weeks[count:],
    )


def initial_props() -> Sales:
    return report(Filters())


async def handle_action(action: Action) -> None:
    await action.card.amend(report(action.context))
