"""These tests use the product's own pytest plugin, as a user's tests would."""

import pytest

from tests.integrations.scripted import NO_TRACING


@pytest.fixture(autouse=True)
def no_tracing(monkeypatch):
    for name, value in NO_TRACING.items():
        monkeypatch.setenv(name, value)
