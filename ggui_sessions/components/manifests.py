"""Reads a developer's folder of components: each `ggui.ui.json`, and the TSX file beside it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from ggui_sessions.conf import conf
from ggui_sessions.protocol.arguments import Variance
from ggui_sessions.protocol.contracts import Contract, review
from ggui_sessions.protocol.documents import check_json, check_size, dump_json, load_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wire_models import Input, Many, Object, StrictInput, Text

MANIFEST = "ggui.ui.json"
PROJECT = "ggui.json"
SOURCES = ("ggui.ui.tsx", "index.tsx", "component.tsx")

File = TypeVar("File", bound=Input)


class Manifest(StrictInput):
    id: Annotated[str, Field(max_length=128, pattern=r"^[A-Za-z0-9][A-Za-z0-9._:-]*$")]
    name: Annotated[str, Field(min_length=1, max_length=120)]
    contract: Object
    description: Annotated[str, Field(max_length=500)] | None = None
    category: Annotated[str, Field(max_length=60)] | None = None
    match_patterns: Many[str] | None = None
    entry_point: Text | None = None
    variance: Variance | None = None
    # The file format allows the fields below. We accept and ignore them.
    json_schema: Annotated[str | None, Field(alias="$schema")] = None
    mcp_tools: Any = None
    mcp_server: Any = None
    ui_class: Literal["sandboxed", "fullstack"] | None = None
    content_hash: str | None = None
    parent_hash: str | None = None


class ProjectApp(Input):
    slug: Annotated[str, Field(min_length=1, max_length=64)]


class ProjectBlueprints(Input):
    include: Many[Annotated[str, Field(pattern=r"^[^/]")]] = []


class Project(Input):
    """The parts that we use of `ggui.json`, the optional file at the top of the folder."""

    app: ProjectApp | None = None
    blueprints: ProjectBlueprints = ProjectBlueprints()


@dataclass(frozen=True)
class Declared:
    """One component as its folder declares it. Its source has not been checked yet."""

    manifest: Manifest
    contract: Contract
    source_path: Path
    source: str


def read_project(folder: Path) -> Project:
    path = folder / PROJECT
    return _parse(Project, path) if path.is_file() else Project()


def find_manifests(folder: Path, project: Project) -> list[Path]:
    if globs := project.blueprints.include:
        return sorted({path for pattern in globs for path in folder.glob(pattern)})
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != "node_modules" and name[0] != "."]
        found += [Path(parent, name) for name in files if name == MANIFEST]
    return sorted(found)


def read_declared(path: Path) -> Declared:
    manifest = _parse(Manifest, path)
    names = [manifest.entry_point.replace("\\", "/")] if manifest.entry_point else SOURCES
    source = next((file for name in names if (file := path.parent / name).is_file()), None)
    if not source:
        raise GguiError(Code.INVALID_ARGUMENTS, f"There is no {' or '.join(names)} beside it.")
    return Declared(manifest, contract_of(manifest.contract), source, _read_text(source))


def contract_of(draft: Object) -> Contract:
    """Validate and repair a contract as a render does, so that both give it the same hash."""
    check_size(draft, name="contract", max_bytes=conf.MAX_CONTRACT_BYTES)
    reviewed = review(draft, repair=True)
    if not reviewed.ok:
        raise GguiError(Code.CONTRACT_INVALID, reviewed.failure)
    return Contract.load(dump_json(reviewed.document))


def _parse(model: type[File], path: Path) -> File:
    document, depth = load_json(_read_text(path)), conf.MAX_JSON_DEPTH
    check_json(document, name=path.name, max_depth=depth, envelope=1)
    return model.parse(document, code=Code.INVALID_ARGUMENTS, heading="", max_depth=depth)


def _read_text(path: Path) -> str:
    try:
        content = path.read_bytes()
        return content.decode(json.detect_encoding(content))  # This honours a byte-order mark.
    except OSError as error:
        message = f"{path.name} cannot be read: {error.strerror}."
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        message = f"Line {line} of {path.name} is not UTF-8. Save the file as UTF-8."
    raise GguiError(Code.INVALID_ARGUMENTS, message)
