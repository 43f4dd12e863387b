"""Asks for an approval and exits. A later run makes the call, if it was approved."""

from ggui_sessions.client import RejectedError, ReviewPendingError, reviewed


@reviewed(ref=lambda order, **_: f"refund-{order}", wait=False, on_open=print)
def refund(order: int, amount: float) -> str:
    """Pay an amount in euros back to the customer."""
    return f"Refunded {amount:.2f} for order {order}."


try:
    print(refund(order=7, amount=120))
except (ReviewPendingError, RejectedError) as error:
    print(error)
