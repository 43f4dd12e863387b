"""The arguments of `ggui_create_link`. Models read the fields' docstrings as help."""

from typing import Literal, Self

from pydantic import model_validator

from .arguments import Seconds
from .wire_models import Input, Keyword, Name


class HostSessionArgument(Input):
    host_name: Name
    host_session_id: Name


class CreateLinkArguments(Input):
    session_id: Name | None = None
    host_session: HostSessionArgument | None = None
    inbox: bool | None = None
    subject: Name | None = None
    """Who it is for. Their actions carry it as `actor.subject`."""
    scope: Keyword[Literal["act", "view"]] | None = None
    ttl_seconds: Seconds | None = None

    @model_validator(mode="after")
    def _opens_one_thing(self) -> Self:
        if sum(map(bool, (self.session_id, self.host_session, self.inbox))) != 1:
            raise ValueError("give exactly one of `sessionId`, `hostSession` and `inbox: true`")
        if self.inbox and not self.subject:
            raise ValueError("`inbox` needs the `subject` whose inbox it is")
        return self
