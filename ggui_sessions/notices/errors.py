"""The error for a message that its receiver did not take."""


class NotTakenError(Exception):
    def __init__(self, reason: str, *, is_gone: bool = False) -> None:
        super().__init__(reason)
        self.is_gone = is_gone  # The receiver asks for no more messages.
