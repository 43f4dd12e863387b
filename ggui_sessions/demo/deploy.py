"""Streams and a gate: a log that grows, a progress value that is replaced, and a permission."""

import asyncio
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Deploy log"
SUMMARY = "Watch a deploy's log and progress stream in. For production, the agent asks first."
STEP_SECONDS = 0.35


class Service(Page):
    status: Literal["healthy", "running"] = "healthy"
    description: str
    staging: str
    production: str


class Deploy(BaseModel):
    environment: Literal["staging", "production"] = "staging"
    run_migrations: bool = True


CONTRACT = Contract(
    props=Service,
    actions={"deploy": Deploy},
    streams={
        "progress": {"schema": Annotated[int, Field(ge=0, le=100)], "mode": "replace"},
        "log": str,
    },
)


def initial_props() -> Service:
    return Service(
        title="Deploy checkout-api",
        description="Staging gets a new build of `main`. Production gets what staging runs.",
        staging="v2.14.1",
        production="v2.14.0",
    )


def steps(order: Deploy, version: str) -> list[str]:
    return [
        f"Deploying checkout-api {version} to {order.environment}",
        "Pulled the image (84 MB), and verified its signature",
        "Smoke tests: 42 passed",
        "Database schema is up to date" if order.run_migrations else "Skipped the migrations",
        *(f"Replica {number} of 3 is healthy" for number in (1, 2, 3)),
        f"All traffic is on {version}",
    ]


async def handle_action(action: Action) -> None:
    card, order = action.card, action.data
    version = (await card.state()).props["staging"]
    if order.environment == "staging":
        series, _, build = version.rpartition(".")
        version = f"{series}.{int(build) + 1}"
    elif not await card.ask_permission(
        f"Deploy {version} to production?",
        body="All traffic moves to it, one replica at a time.",
        tool_execution_id=action.id,  # After a restart, the same click finds the same gate.
        timeout_seconds=60,
    ):
        await action.refuse("That was not approved. Production is unchanged.")
        return
    await card.amend(status="running", notice=None)
    lines = steps(order, version)
    for done, line in enumerate(lines, start=1):
        await asyncio.sleep(STEP_SECONDS)  # The real work would go here.
        await card.emit("log", line)
        await card.emit("progress", 100 * done // len(lines))
    notice = f"{version} is live on {order.environment}."
    await card.amend({order.environment: version}, status="healthy", notice=notice)
