"""The browser's built scripts and styles, in the form that goes inside a document."""

import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from .views import BUILT


class Inline(NamedTuple):
    text: str
    source: str  # It names this text, and no other, in a content security policy.


def inline(name: str) -> Inline:
    """A file such as `page.js`. It is read again after a new build."""
    return _read(name, (BUILT / name).stat().st_mtime_ns)


def for_script_element(script: str) -> str:
    # The sanitiser names these tags in its strings, where HTML's parser would act on them.
    return re.sub(r"<(?=/?script)", r"\\x3C", script, flags=re.IGNORECASE)


def policy_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


@lru_cache(maxsize=16)
def _read(name: str, built_at: int) -> Inline:
    text = for_script_element((BUILT / name).read_text("utf-8"))
    return Inline(text, policy_source(text))
