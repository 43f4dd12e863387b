"""The arguments and results of the tools about blueprints, which are stored designs for cards."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from .documents import Json
from .wire_models import Input, Name, Object, Result, WireModel


class GuideArguments(Input):
    contract: Object | None = None
    handshake_id: Name | None = None
    """In place of `contract`."""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.handshake_id and self.contract is not None:
            raise ValueError("give `handshakeId` or `contract`, not both")
        return self


class GuideResult(Result):
    guide: str
    skeleton: str


class SearchArguments(Input):
    query: Annotated[str, Field(min_length=1, max_length=1000)]
    limit: Annotated[int, Field(ge=1, le=100)] | None = None


class SearchRow(WireModel):
    id: str
    name: str
    description: str
    category: str
    props: list[Json]
    callbacks: list[str]
    featured: bool
    relevance: str
    score: float


class SearchResult(Result):
    results: list[SearchRow]
    total: int
    query: str


class NoArguments(Input):
    pass


class FeaturedRow(WireModel):
    id: str
    name: str
    source: Json
    updated_at: str
    description: str | None = None
    tags: list[str] | None = None


class FeaturedResult(Result):
    blueprints: list[FeaturedRow]
    total: int


class BlueprintArguments(Input):
    blueprint_id: Name


class BlueprintResult(Result):
    blueprint_id: str
    blueprint_name: str
    code: str
    content_type: str
    contract: Json
    variance: Json | None = None


class AuthoredSource(WireModel):
    source: str
    contract: Json
    fixture_props: Json


class SourceResult(Result):
    session_id: str
    blueprint: AuthoredSource
