"""A mail server for this machine alone. It prints each mail, and sends nothing on."""

import sys
from email import message_from_bytes, policy
from email.message import Message
from threading import Event

from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message as Handler


class Printer(Handler):
    def handle_message(self, message: Message) -> None:
        mail = message_from_bytes(message.as_bytes(), policy=policy.default)
        print(f"To: {mail['To']}\nSubject: {mail['Subject']}\n")
        if text := mail.get_body(["plain"]):
            print(text.get_content())


port = int(sys.argv[1])
Controller(Printer(), hostname="127.0.0.1", port=port).start()
print(f"Waiting for mail on port {port}.")
Event().wait()
