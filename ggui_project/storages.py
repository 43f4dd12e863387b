"""Django's storages: cards' files go to the data folder, or to a bucket of S3 or its kin."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured


def storage_settings(*, folder: Path, bucket: str) -> dict[str, Any]:
    """For a bucket, boto3 reads the address, region and credentials from its usual variables."""
    if bucket and not (find_spec("storages") and find_spec("boto3")):
        raise ImproperlyConfigured("GGUI_S3_BUCKET needs the extra `s3`: pip install '.[s3]'.")
    on_s3 = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": {"bucket_name": bucket}}
    on_disk = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": folder},
    }
    return {**global_settings.STORAGES, "ggui": on_s3 if bucket else on_disk}
