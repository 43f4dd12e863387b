"""The arguments that `exportperson` and `eraseperson` share."""

from django.core.management import CommandError, CommandParser

from ggui_sessions.models import App
from ggui_sessions.services.personal_data.finding import Traces


def add_person_arguments(parser: CommandParser) -> None:
    parser.add_argument("subject", metavar="SUBJECT", help="a username, or a link's subject")
    parser.add_argument("--app", type=str.strip, metavar="NAME", help="only in this app")


def traces_of(subject: str, app: str | None) -> Traces:
    if not subject.strip():
        raise CommandError("Give a username, or the subject of a link.")
    apps = None if app is None else [*App.objects.filter(name=app).values_list("pk", flat=True)]
    if apps == []:
        raise CommandError(f"--app: there is no app named {app!r}.")
    return Traces(subject, apps)
