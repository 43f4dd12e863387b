"""The one route whose body may be larger than `MAX_BODY_BYTES`: an agent attaching a file."""

import re

from ggui_sessions.conf import conf
from ggui_sessions.protocol.errors import Code, GguiError

ATTACH_ROUTE = re.compile(r"/api/v1/sessions/([^/]+)/files/?$")
SPOOLED_KEY = "ggui_sessions.spooled_body"  # Our server puts the body's file in the scope here.
FORM_OVERHEAD_BYTES = 64 * 1024


def max_body_bytes() -> int:
    return conf.MAX_FILE_BYTES + FORM_OVERHEAD_BYTES


def file_too_large() -> GguiError:
    message = f"The file is over the limit of {conf.MAX_FILE_BYTES:,} bytes. Send a smaller one."
    return GguiError(Code.LIMIT_EXCEEDED, message)
