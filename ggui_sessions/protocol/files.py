"""What a file may be called, which type it has, and whether a field takes it."""

import mimetypes
import re
import unicodedata
from collections.abc import Sequence
from typing import TypeGuard

from .documents import Json
from .wording import worded

MIN_PART_BYTES = 64 * 1024  # Only a file's last part may be smaller.
MAX_NAME = 255
UNKNOWN_TYPE = "application/octet-stream"
# A browser draws these and runs nothing in them, which is not true of SVG.
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/avif")

_MEDIA_TYPE = re.compile(r"[a-z0-9][\w.+-]{0,60}/[a-z0-9][\w.+-]{0,120}", re.ASCII)
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_OFFICE = "application/vnd.openxmlformats-officedocument"
# Python's own table is the same on every machine. Its older versions lack these.
_BY_EXTENSION = mimetypes.MimeTypes().types_map[True] | {
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".md": "text/markdown",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".webp": "image/webp",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
}


def is_reference(value: object) -> TypeGuard[Json]:
    """Whether a value has the shape of what stands for a stored file."""
    if not isinstance(value, dict) or type(value.get("size")) is not int:
        return False
    return all(isinstance(value.get(key), str) for key in ("fileId", "name", "sha256"))


def clean_name(name: str) -> str:
    """The name without folders, and without characters that could hide its true ending."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    kept = "".join(
        letter
        for letter in last
        if unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp")
        and unicodedata.bidirectional(letter) not in _REORDERING
    ).strip()
    if len(kept) > MAX_NAME:
        kept = f"{kept[: MAX_NAME - 21]}…{kept[-20:]}"
    return kept if kept.strip(".") else "file"


def likely_types(name: str, declared: str) -> list[str]:
    """The declared type, then the extension's. Windows declares a CSV file as Excel's."""
    declared = declared.partition(";")[0].strip().lower()
    by_name = _BY_EXTENSION.get(f".{name.rpartition('.')[2].lower()}" if "." in name else "")
    known = [kind for kind in (declared, by_name) if kind and _MEDIA_TYPE.fullmatch(kind)]
    return [kind for kind in known if kind != UNKNOWN_TYPE] or [UNKNOWN_TYPE]


def accepted_patterns(field: Json) -> list[str]:
    """As in HTML's `accept`: "text/csv", "image/*" or ".csv". With none, any file is taken."""
    given = field.get("accept") or field.get("contentMediaType") or ""
    text = ",".join(map(str, given)) if isinstance(given, list) else str(given)
    words = re.findall(r"[^\s,]+", re.sub(r";[^,]*", "", text.lower()))
    patterns = [word if "/" in word else f".{word.lstrip('*.')}" for word in words]
    return [] if {"*/*", ".", UNKNOWN_TYPE} & set(patterns) else patterns


def accepted_type(field: Json, name: str, types: Sequence[str]) -> str | None:
    """The first of a file's likely types that the field takes."""
    patterns = accepted_patterns(field)
    if not patterns:
        return types[0]
    if name.lower().endswith(tuple(word for word in patterns if word.startswith("."))):
        return types[-1]
    return next((t for t in types if {t, f"{t.partition('/')[0]}/*"} & set(patterns)), None)


def refusal_of(field: Json, *, name: str, types: Sequence[str], size: int, most: int) -> str | None:
    """Why the field does not take this file, in words for the person. `most` is the server's."""
    if size > (limit := min(field.get("maxBytes", most), most)):
        sizes = [describe_size(size), describe_size(limit)]
        exact = [f"{count:,.0f} bytes" for count in (size, limit)]
        actual, allowed = exact if sizes[0] == sizes[1] else sizes
        return worded(
            "{name} is {size}. Choose a file of up to {limit}.",
            name=name,
            size=actual,
            limit=allowed,
        )
    if not accepted_type(field, name, types):
        kinds = " or ".join(accepted_patterns(field))
        return worded("{name} is of the wrong type. Choose {kinds}.", name=name, kinds=kinds)
    return None


def describe_size(size: float) -> str:
    for unit in "bytes", "kB", "MB":
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} GB" if size < 999.5 else f"{size:,.0f} GB"
