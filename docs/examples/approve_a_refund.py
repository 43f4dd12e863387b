"""A function that runs only after a person has approved its arguments."""

from ggui_sessions.client import RejectedError, reviewed


@reviewed(on_open=print)  # `on_open` is given the link at which the person decides.
def refund(order: int, amount: float) -> str:
    """Pay an amount in euros back to the customer."""
    return f"Refunded {amount:.2f} for order {order}."


try:
    print(refund(order=7, amount=120))
except RejectedError as error:
    print(error)
