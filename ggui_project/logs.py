"""Log lines as JSON, with no credential in them."""

import logging
import re

from pythonjsonlogger.json import JsonFormatter

# Our own code logs no credentials, but libraries may quote a URL or a header.
CREDENTIAL = re.compile(
    r"((?<![a-z])(?:k|token|wsToken|code)=|Bearer |ggui_(?=[0-9a-f]{48}))[\w.:%-]+"
)


class Formatter(JsonFormatter):
    def __init__(self) -> None:
        renamed = {"levelname": "level", "name": "logger"}
        super().__init__(["levelname", "name", "message"], rename_fields=renamed, timestamp=True)

    def format(self, record: logging.LogRecord) -> str:
        return CREDENTIAL.sub(r"\1...", super().format(record))
