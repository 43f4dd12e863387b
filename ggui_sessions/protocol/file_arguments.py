"""What a card sends in order to upload or read a file, over HTTP or through a chat host."""

from typing import Annotated, Self

from pydantic import Base64Bytes, Field, model_validator

from .documents import Json
from .runtime import CardArguments, CardResult
from .wire_models import Input, Name

Size = Annotated[int, Field(ge=0, le=2**53)]


class BeginUpload(Input):
    name: Annotated[str, Field(max_length=4096)]
    size: Size
    media_type: Annotated[str, Field(max_length=255)] | None = None
    action: Name | None = None
    """The action whose field asks for the file."""
    gate_id: Name | None = None
    """Or the gate whose field does."""
    accept: Annotated[str, Field(max_length=4096)] | None = None
    """Those of the field that it is meant for, as a form may have several."""
    max_bytes: Size | None = None

    @model_validator(mode="after")
    def _one_asker(self) -> Self:
        if bool(self.action) == bool(self.gate_id):
            raise ValueError("give exactly one of `action` and `gateId`")
        return self

    @property
    def limits(self) -> Json:
        limits = {"accept": self.accept, "maxBytes": self.max_bytes}
        return {keyword: value for keyword, value in limits.items() if value is not None}


class PartPlace(Input):
    offset: Size


class BeginUploadArguments(BeginUpload, CardArguments):
    pass


class FileArguments(CardArguments):
    file_id: Name


class ReadArguments(PartPlace, FileArguments):
    pass


class PartArguments(PartPlace, FileArguments):
    data: Base64Bytes


class UploadResult(CardResult):
    file_id: str | None = None
    offset: int | None = None
    part_bytes: int | None = None
    file: Json | None = None


class ReadResult(CardResult):
    data: str | None = None
    size: int | None = None
