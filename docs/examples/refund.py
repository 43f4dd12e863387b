from ggui_sessions.client import reviewed


@reviewed(on_open=print)  # This prints a link, and waits for the person who opens it.
def refund(order: int, amount: float) -> None:
    print(f"Refunded {amount:.2f} for order {order}.")


refund(order=7, amount=120)
