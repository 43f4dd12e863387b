"""What a queue's poll costs, counted by the database itself so that no clock is involved."""

from django.db import connection, transaction

from ggui_sessions.local import LocalAgent

IDLE_CARDS = 500


@transaction.atomic
def poll_costs():
    """The database's work for one poll, beside one idle card and then beside many."""
    agent, steps = LocalAgent("idlers"), []

    def work_so_far():
        if connection.vendor == "sqlite":
            return len(steps)
        with connection.cursor() as cursor:
            cursor.execute("SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables")
            return int(cursor.fetchone()[0])

    def cost_with_more_cards(count):
        for _ in range(count):
            agent.render("Idle", {}, queue="q")
        gate = agent.call("ggui_open_gate", kind="ask_user", title="?", session_id=busy.session_id)
        agent.call("ggui_cancel_gate", gate_id=gate.gate_id)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE ggui_sessions_gguisession")  # as autovacuum does
        before = work_so_far()
        [row] = agent.consume(queue="q", lease_seconds=60, limit=1)
        assert agent.consume(queue="q", lease_seconds=60, limit=1, ack=[row.id]) == []
        return work_so_far() - before

    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    busy = agent.render("Busy", {}, queue="q")
    costs = cost_with_more_cards(1), cost_with_more_cards(IDLE_CARDS)
    transaction.set_rollback(True)
    return costs


async def test_a_queues_poll_costs_no_more_for_idle_cards(server):
    few, many = await server.run(poll_costs)
    assert 0 < many < few + IDLE_CARDS / 10
