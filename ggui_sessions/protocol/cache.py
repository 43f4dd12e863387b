"""The one cache of everything that is derived from contracts. It is limited in bytes."""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

_ENTRY_BYTES = 500


class Cache:
    """Threads that miss the same key each make the value, and the last one is kept."""

    def __init__(self, max_bytes: int) -> None:
        self._lock = Lock()
        self.resize(max_bytes)

    def resize(self, max_bytes: int) -> None:
        self._entries = LRUCache[Hashable, tuple[Any, int]](max_bytes, getsizeof=itemgetter(1))

    def find(self, key: Hashable) -> Any:
        with self._lock:
            return self._entries.get(key, (None,))[0]

    def keep(self, key: Hashable, value: object, size: int) -> None:
        """`size` includes the key. A value that is larger than the whole cache is not kept."""
        with self._lock, suppress(ValueError):
            self._entries[key] = value, size + _ENTRY_BYTES

    def get(self, key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
        value: T | None = self.find(key)
        if value is None:
            value = make()
            self.keep(key, value, size(value))
        return value


def parsed_size(text: str) -> int:
    """An upper estimate of the memory that a JSON text and its parsed value take together."""
    containers = text.count("{") + text.count("[")
    return 2 * sys.getsizeof(text) + 200 * containers + 90 * (text.count(",") + text.count(":"))


# The server resizes this to its setting CONTRACT_CACHE_BYTES.
cache = Cache(64 * 1024 * 1024)
