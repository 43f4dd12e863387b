"""A settings form from one Pydantic model, with nesting, a list, a union and a validator."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Settings"
SUMMARY = "One Pydantic model is the whole form: nested objects, a list, a union and a validator."

Address = Annotated[str, Field(json_schema_extra={"format": "email"})]


class Email(BaseModel):
    kind: Literal["email"] = "email"
    recipients: list[Address] = Field(["ops@example.com"], min_length=1, max_length=5)


class Chat(BaseModel):
    kind: Literal["chat"] = "chat"
    channel: str = Field("#alerts", pattern=r"^#[a-z0-9-]{1,40}$")


class Budget(BaseModel):
    warn_at: int = Field(400, ge=0, le=100_000, title="Warn at (USD)")
    stop_at: int = Field(500, ge=0, le=100_000, title="Stop at (USD)")

    @model_validator(mode="after")
    def warns_first(self) -> Self:
        if self.warn_at > self.stop_at:
            raise ValueError("the warning must come before the budget stops")
        return self


class Settings(BaseModel):
    name: str = Field("Acme Robotics", min_length=1, max_length=60, title="Workspace name")
    visibility: Literal["Private", "Team", "Public"] = "Team"
    require_two_factor: bool = Field(True, title="Require two-factor sign-in")
    budget: Budget = Budget()
    alerts: Email | Chat = Field(Email(), discriminator="kind")


class Saved(Page):
    settings: Settings  # It has the same fields as the action, so it fills the form.


CONTRACT = Contract(props=Saved, actions={"save": {"label": "Save settings", "schema": Settings}})


def initial_props() -> Saved:
    return Saved(title="Workspace settings", settings=Settings())


async def handle_action(action: Action) -> None:
    # If the validator `warns_first` fails, the client has already refused the action.
    settings: Settings = action.data
    message = f"Saved. {settings.name} may spend ${settings.budget.stop_at:,} a month."
    await action.done(message, amend=Saved(title="Workspace settings", settings=settings))
