"""A file's bytes in Django's storage. Nothing here touches the database.

These calls may take seconds, so they never run on the database's threads or under a card's lock.
"""

import errno
import hashlib
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage, storages

from ggui_sessions.models import CardFile
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wording import mark

logger = logging.getLogger(__name__)

ALIAS = "ggui"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def save_part(file: CardFile, data: bytes) -> str:
    """Return its name in the storage, once it would survive a power cut."""
    storage, name = _storage(), f"{file.folder}/{file.received:012}-{secrets.token_hex(4)}"
    with storage_faults():
        try:
            name = storage.save(name, ContentFile(data))
            if isinstance(storage, FileSystemStorage):
                path = Path(storage.path(name))
                for written in (path, *path.parents[:3]):
                    _sync(written)
        except OSError:
            delete_part(name)  # Half of a part would use up what little room there is.
            raise
    return name


def read_part(name: str) -> bytes:
    with storage_faults(), _storage().open(name) as part:
        return bytes(part.read())


def delete_part(name: str) -> None:
    """If this fails, the part goes with its folder."""
    with suppress(Exception):
        _storage().delete(name)


def sha256_of(file: CardFile) -> str:
    """It is read back from the storage, so it vouches for what is really there."""
    digest = hashlib.sha256()
    for name, _ in file.parts:
        digest.update(read_part(name))
    return digest.hexdigest()


def delete_folder(file: CardFile) -> None:
    """The folder is listed, as a crash can leave a part that the row never heard of."""
    storage = _storage()
    with storage_faults(), suppress(FileNotFoundError):
        for name in storage.listdir(file.folder)[1]:
            storage.delete(f"{file.folder}/{name}")
        storage.delete(file.folder)


@contextmanager
def storage_faults() -> Iterator[None]:
    try:
        yield
    except GguiError:
        raise
    except Exception as error:  # Each storage has exceptions of its own.
        logger.warning("The file storage failed: %r", error)
        raise refusal_for(error) from None


def refusal_for(error: Exception) -> GguiError:
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return GguiError(
            Code.STORAGE_FULL, mark("The server has no room for the file. Try again later.")
        )
    if isinstance(error, FileNotFoundError):
        return GguiError(
            Code.FILE_NOT_FOUND, mark("The server's storage no longer holds this file.")
        )
    return GguiError(
        Code.UNAVAILABLE, mark("The file storage is not answering. Try again in a moment.")
    )


def _storage() -> Storage:
    return storages[ALIAS if ALIAS in settings.STORAGES else "default"]


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
