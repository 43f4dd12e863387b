from django.core.management import BaseCommand

from ...cards import answer


class Command(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser):
        parser.add_argument("session_id")

    def handle(self, *, session_id, **_):
        answer(session_id)
