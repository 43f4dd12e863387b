"""The programs that some tests need, and what a run says when one is not installed."""

import os
from collections import Counter

import pytest

# The headless shell opens a page with a quarter of the work that the whole browser needs.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
HOW_TO_GET = {
    "Chromium": ".venv/bin/playwright install --with-deps chromium",
    "PostgreSQL": "apt install postgresql, or brew install postgresql",
    "WebKitWebDriver": "apt install webkit2gtk-driver",
    "Xvfb": "apt install xvfb",
    "firefox-esr": "apt install firefox-esr",
    "geckodriver": "brew install geckodriver, or conda install -c conda-forge geckodriver",
    "nginx": "apt install nginx-light, or brew install nginx",
    "openssl": "apt install openssl",
    "pgbouncer": "apt install pgbouncer, or brew install pgbouncer",
    "sqlite3": "apt install sqlite3",
}


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI skips nothing.")
    pytest.skip(f"{what} is not installed")


def advice(skipped_reports):
    """A line for each missing program. Only the reports come back from xdist's workers."""
    reasons = Counter(report.longrepr[2] for report in skipped_reports)
    return [
        f"{count} skipped because {what} is not installed. To get it: {how}"
        for what, how in HOW_TO_GET.items()
        if (count := reasons[f"Skipped: {what} is not installed"])
    ]
