"""Three tools that should not run unseen. Here each only prints what it would do."""

TASK = "Order 7 came broken. Refund its 120 euros, tell ada@example.com, and clean up."


def refund(order: int, amount: float) -> str:
    """Pay an amount in euros back to the customer."""
    return _did(f"Refunded {amount:.2f} for order {order}.")


def send_email(to: str, subject: str, body: str) -> str:
    """Send an email from the shop's address."""
    return _did(f"Sent {to} the email {subject!r}: {body}")


def run_sql(query: str) -> str:
    """Run a statement on the shop's database."""
    return _did(f"Ran {query}.")


def _did(what: str) -> str:
    print(f"{what}\n", end="")  # One write keeps the lines of parallel tools apart.
    return what
