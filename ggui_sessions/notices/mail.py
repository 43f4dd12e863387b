"""Mails a person the questions that wait for them, through Django's mail."""

from urllib.parse import urlsplit

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from ggui_sessions.services.notices.messages import PeopleMessage
from ggui_sessions.services.themes import looks

from .wording import check_links, headline, one_line


def send_mail(message: PeopleMessage) -> None:
    check_links(message)
    first, host = message.notices[0], urlsplit(message.questions[0].url).hostname
    questions = [vars(each) | {"title": one_line(each.title)} for each in message.questions]
    context = {
        "app": message.app,
        "language": message.language,
        "questions": questions,
        "headline": headline(message),
        "look": looks.for_mail(message.theme),
    }
    mail = EmailMultiAlternatives(
        # Mail programs would decode "=?", which starts an encoded word in a header.
        subject=f"[{message.app}] {headline(message)}".replace("=?", "=\N{ZERO WIDTH SPACE}?"),
        body=render_to_string("mail/ggui-questions.txt", context),
        to=[first.address],
        headers={
            "Message-ID": f"<{first.message_id}.{first.pk}@{host}>",
            "Auto-Submitted": "auto-generated",
        },
    )
    mail.attach_alternative(render_to_string("mail/ggui-questions.html", context), "text/html")
    mail.send()
