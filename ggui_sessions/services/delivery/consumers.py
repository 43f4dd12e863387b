"""What a consume finds on one card, or on all the cards of a queue."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from ggui_sessions.models import Action, GguiSession, JournalEntry
from ggui_sessions.protocol.times import earliest
from ggui_sessions.realtime.polls import Look
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.cards.sessions import lock_session, locking
from ggui_sessions.services.gates import gates

from . import pipe
from .pipe import Delivery, Room


@dataclass
class Consumer:
    """One call of consume. Its acknowledgements go with its first look."""

    caller: Caller
    limit: int
    lease_seconds: float | None
    ack: list[str]

    @transaction.atomic
    def look_at_card(self, session_id: str, is_last: bool) -> Look[list[Delivery]]:
        self._acknowledge(also_lock=session_id)
        session = lock_session(caller=self.caller, session_id=session_id)
        reminders, since = session.hint_seqs, session.unanswered_since
        actions = self._take(session, Room(self.limit)).actions
        final = bool(actions) or not self.limit or session.status == "expired"
        recalled = []
        # A reminder is given once, so only with the poll's reply.
        if reminders and self.limit and (final or is_last):
            recalled = list(session.actions.filter(seq__in=reminders).order_by("seq"))
            if session.hint_seqs == reminders:
                session.hint_seqs = []
                session.save(update_fields=["hint_seqs"])
        return _seen(Delivery(session, actions, recalled, since), final=final)

    def look_first(self, read: Callable[[], GguiSession], is_last: bool) -> Look[list[Delivery]]:
        """Mostly there is nothing yet, and it takes no lock to see that."""
        session = read()
        if session.is_idle and self.limit and not self.ack:
            return _seen(Delivery(session), final=False)
        return self.look_at_card(str(session.id), is_last)

    def take_new(self, action: Action, submitted: JournalEntry) -> Look[list[Delivery]]:
        delivery = Delivery(action.session, [action], [], action.session.unanswered_since)
        pipe.pass_through(action, submitted, lease_seconds=self.lease_seconds)
        return Look([delivery], final=True)

    def look_at_queue(self, queue: str, is_last: bool) -> Look[list[Delivery]]:
        """Only cards with something due are read, so idle ones cost nothing."""
        with transaction.atomic():
            self._acknowledge()
        cards = GguiSession.objects.filter(queue=queue, due_at__isnull=False, **self.caller.reach)
        while self.limit:
            soonest = list(cards.order_by("due_at").values_list("id", "due_at")[: self.limit])
            now = timezone.now()
            if not (due := [pk for pk, due_at in soonest if due_at and due_at <= now]):
                return Look([], final=False, again_at=soonest[0][1] if soonest else None)
            with transaction.atomic():
                room, locked = Room(self.limit), locking().in_bulk(due)
                taken = [self._take(locked[pk], room) for pk in due if pk in locked and room.rows]
            # Another worker may have been quicker with all of them.
            if deliveries := [delivery for delivery in taken if delivery.actions]:
                return Look(deliveries, final=True)
        return Look([], final=True)

    def _acknowledge(self, *, also_lock: str | None = None) -> None:
        row_ids, self.ack = self.ack, []
        pipe.acknowledge(caller=self.caller, row_ids=row_ids, also_lock=also_lock)

    def _take(self, session: GguiSession, room: Room) -> Delivery:
        gates.close_overdue(session)
        since = session.unanswered_since
        actions = pipe.take(session, room=room, lease_seconds=self.lease_seconds)
        return Delivery(session, actions, was_unanswered_since=since)


def _seen(delivery: Delivery, *, final: bool) -> Look[list[Delivery]]:
    session = delivery.session
    return Look(
        [delivery],
        final=final,
        revision=session.revision,
        again_at=earliest(session.due_at, session.expires_at),
        wakes_on=lambda change: change.due_at not in (None, session.due_at),
        look_at_the_end=bool(session.hint_seqs),
    )
