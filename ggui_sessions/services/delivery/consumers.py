"""What a consume finds on one card, or on all the cards of a queue."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone

from ggui_sessions.db.transactions import quick_atomic
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.times import earliest
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.cards.sessions import lock_session, locking
from ggui_sessions.services.gates import gates
from ggui_sessions.services.polling import PollResult

from . import pipe
from .pipe import BatchBudget, Delivery


@dataclass
class Consumer:
    """One call of consume. Its acknowledgements are stored by its first check of the database."""

    caller: Caller
    limit: int
    lease_seconds: float | None
    ack: list[str]
    # What the latest check took. If its commit then fails, nobody knows whether it was stored.
    taken: list[Delivery] = field(default_factory=list)

    @quick_atomic()
    def poll_card(self, session_id: str, is_last: bool) -> PollResult[list[Delivery]]:
        self._acknowledge(also_lock=session_id)
        pipe.read_ahead(session_id)
        session = lock_session(caller=self.caller, session_id=session_id)
        reminders, since = session.hint_seqs, session.unanswered_since
        actions = self._take(session, BatchBudget(self.limit)).actions
        ready = bool(actions) or not self.limit or session.status == "expired"
        unanswered = []
        # The agent is reminded of an unanswered action once, so only in a check that it will see.
        if reminders and self.limit and (ready or is_last):
            unanswered = list(session.actions.filter(seq__in=reminders).order_by("seq"))
            if session.hint_seqs == reminders:
                session.hint_seqs = []
                session.save(update_fields=["hint_seqs"])
        self.taken = [Delivery(session, actions, unanswered, since)]
        return _result(self.taken[0], ready=ready)

    def poll_card_first(
        self, read: Callable[[], GguiSession], is_last: bool
    ) -> PollResult[list[Delivery]]:
        """A first check usually finds nothing, so it locks the card only if something waits."""
        session = read()
        if session.is_idle and self.limit and not self.ack:
            return _result(Delivery(session), ready=False)
        return self.poll_card(str(session.id), is_last)

    def poll_queue(self, queue: str, is_last: bool) -> PollResult[list[Delivery]]:
        """Only cards with something due are read, so idle ones cost nothing."""
        with transaction.atomic():
            self._acknowledge()
        cards = GguiSession.objects.filter(
            queue=queue, due_at__isnull=False, **self.caller.ownership
        )
        while self.limit:
            soonest = list(cards.order_by("due_at").values_list("id", "due_at")[: self.limit])
            now = timezone.now()
            if not (due := [pk for pk, due_at in soonest if due_at and due_at <= now]):
                return PollResult(
                    [], ready=False, check_again_at=soonest[0][1] if soonest else None
                )
            with transaction.atomic():
                budget, locked = BatchBudget(self.limit), locking().in_bulk(due)
                cards_due = (locked[pk] for pk in due if pk in locked)
                tried = [self._take(card, budget) for card in cards_due if budget.rows]
                self.taken = [delivery for delivery in tried if delivery.actions]
            if self.taken:  # Otherwise another worker was quicker with all of them.
                return PollResult(self.taken, ready=True)
        return PollResult([], ready=True)

    def _acknowledge(self, *, also_lock: str | None = None) -> None:
        row_ids, self.ack = self.ack, []
        pipe.acknowledge(caller=self.caller, row_ids=row_ids, also_lock=also_lock)

    def _take(self, session: GguiSession, budget: BatchBudget) -> Delivery:
        gates.close_overdue(session)
        since = session.unanswered_since
        actions = pipe.take(session, budget=budget, lease_seconds=self.lease_seconds)
        return Delivery(session, actions, was_unanswered_since=since)


def _result(delivery: Delivery, *, ready: bool) -> PollResult[list[Delivery]]:
    session = delivery.session
    return PollResult(
        [delivery],
        ready=ready,
        revision=session.revision,
        check_again_at=earliest(session.due_at, session.expires_at),
        is_relevant=lambda change: change.due_at not in (None, session.due_at),
        check_at_timeout=bool(session.hint_seqs),
    )
