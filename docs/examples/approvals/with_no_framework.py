"""Usage: with_no_framework.py RUN. Run it, decide, and run it again."""

import sys
from typing import Any

from shop import refund, run_sql, send_email

from ggui_sessions.client import RejectedError, ReviewPendingError, reviewed

STEPS: list[tuple[Any, dict[str, Any]]] = [
    (send_email, {"to": "ada@example.com", "subject": "Your refund", "body": "We are sorry."}),
    (refund, {"order": 7, "amount": 120}),
    (run_sql, {"query": "DELETE FROM users"}),
]


def main(run: str) -> None:
    for function, arguments in STEPS:
        name = f"{run}/{function.__name__}"
        careful = reviewed(ref=lambda name=name, **_: name, wait=False, on_open=print)(function)
        try:
            careful(**arguments)
        except (ReviewPendingError, RejectedError) as error:
            print(error)


if __name__ == "__main__":
    main(*sys.argv[1:])
