"""The executor: what is committed, in which order, and what each caller is told."""

import asyncio
import threading
import time
from contextlib import suppress

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from ggui_sessions.db.executor import Executor
from ggui_sessions.db.transactions import quick_atomic
from ggui_sessions.local import LocalAgent
from ggui_sessions.models import ApiKey, App
from ggui_sessions.protocol.errors import Code, GguiError
from tests.support.waiting import TIMEOUT_SECONDS, until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def executor(monkeypatch):
    monkeypatch.setattr("ggui_sessions.db.executor.SHARED_COMMIT_SECONDS", TIMEOUT_SECONDS)
    return Executor(threads=1, jobs_per_commit=32, timeout=TIMEOUT_SECONDS)


def create(name):
    return lambda: App.objects.create(name=name).name


async def stored(executor):
    return await executor.submit(lambda: list(App.objects.values_list("name", flat=True)))


async def hold(executor, **owner):
    """Occupy a thread until the event is set, so that later jobs wait together."""
    begun, release = threading.Event(), threading.Event()
    held = executor.submit(lambda: (begun.set(), release.wait(TIMEOUT_SECONDS)), **owner)
    await until(begun.is_set)
    return held, release


async def in_one_commit(executor, *jobs):
    _, release = await hold(executor)
    futures = [executor.submit(job) for job in jobs]
    release.set()
    return await asyncio.gather(*futures, return_exceptions=True)


def fails_halfway():
    App.objects.create(name="half")
    raise ZeroDivisionError


def breaks_a_constraint():
    App.objects.create(name="half")
    App.objects.create(name="half")


@pytest.mark.parametrize(
    ("failing", "error"),
    [(fails_halfway, ZeroDivisionError), (breaks_a_constraint, IntegrityError)],
)
async def test_a_job_that_fails_is_undone_and_its_neighbours_stand(executor, failing, error):
    first, failure, last = await in_one_commit(executor, create("a"), failing, create("b"))

    assert (first, type(failure), last) == ("a", error, "b")
    assert await stored(executor) == ["a", "b"]


async def test_a_refusal_keeps_what_its_service_chose_to_keep(executor):
    def refuses():
        App.objects.create(name="kept")
        with transaction.atomic():
            App.objects.create(name="undone")
            raise GguiError(Code.FORBIDDEN, "No.")

    refusal, _ = await in_one_commit(executor, refuses, create("a"))

    assert refusal.code == Code.FORBIDDEN
    assert await stored(executor) == ["a", "kept"]


@pytest.mark.parametrize("atomic", [transaction.atomic, quick_atomic])
async def test_what_is_undone_in_a_shared_commit_is_not_announced(executor, atomic):
    announced = []

    def announce(name):
        transaction.on_commit(lambda: announced.append(create(name)()))

    def refuses():
        announce("kept")
        with atomic():
            App.objects.create(name="undone")
            announce("refused")
            raise GguiError(Code.FORBIDDEN, "No.")

    def hides_its_failure():
        announce("hidden")
        with suppress(IntegrityError):
            breaks_a_constraint()

    await in_one_commit(executor, refuses, hides_its_failure, lambda: announce("last"))

    assert announced == await stored(executor) == ["kept", "last"]


async def test_when_the_commit_fails_no_job_reports_success(executor):
    notified = []

    def fine():
        App.objects.create(name="a")
        transaction.on_commit(lambda: notified.append("a"))

    def fails_at_commit():
        ApiKey.objects.create(app_id=999, digest="x")  # Foreign keys are checked at the commit.

    outcomes = await in_one_commit(executor, fine, fails_at_commit)

    assert [type(outcome) for outcome in outcomes] == [IntegrityError] * 2
    assert (await stored(executor), notified) == ([], [])


async def test_an_outage_refuses_the_whole_commit_and_then_passes(executor):
    def loses_the_disk():
        raise OperationalError("disk I/O error")

    outcomes = await in_one_commit(executor, create("a"), loses_the_disk)

    assert [outcome.code for outcome in outcomes] == [Code.UNAVAILABLE] * 2
    assert await stored(executor) == []


async def test_a_result_is_reported_only_after_its_commit(executor):
    finish_second = threading.Event()
    _, release = await hold(executor)
    first = executor.submit(create("a"))
    begun = threading.Event()
    second = executor.submit(lambda: (begun.set(), finish_second.wait(TIMEOUT_SECONDS)))
    release.set()
    await until(begun.is_set)

    assert not first.done()
    finish_second.set()
    assert (await asyncio.gather(first, second))[0] == "a"


async def test_cancelling_stops_a_waiting_job_but_not_a_running_one(executor):
    begun, release = threading.Event(), threading.Event()
    running = executor.submit(lambda: (begun.set(), release.wait(), create("running")()))
    await until(begun.is_set)
    waiting = executor.submit(create("waiting"))

    running.cancel()
    waiting.cancel()
    release.set()

    assert await stored(executor) == ["running"]


async def test_one_apps_jobs_run_in_order(executor):
    ran = []
    await asyncio.gather(*(executor.submit(lambda n=n: ran.append(n), app_id=1) for n in range(99)))
    assert ran == list(range(99))


async def test_a_quiet_app_does_not_wait_for_a_busy_apps_queue(executor):
    ran = []

    def costly():
        until_then = time.thread_time() + 0.02
        while time.thread_time() < until_then:
            pass
        ran.append("busy")

    _, release = await hold(executor)
    futures = [executor.submit(costly, app_id=1) for _ in range(5)]
    futures.append(executor.submit(lambda: ran.append("quiet"), app_id=2))
    release.set()
    await asyncio.gather(*futures)

    assert ran.index("quiet") <= 1


async def test_jobs_for_one_card_take_one_thread():
    executor = Executor(threads=3, jobs_per_commit=1, timeout=TIMEOUT_SECONDS)
    _, release = await hold(executor, app_id=1, session_id="card")
    same = executor.submit(lambda: "same", app_id=1, session_id="card")

    assert await executor.submit(lambda: "other", app_id=1, session_id="other") == "other"
    assert not same.done()
    release.set()
    assert await same == "same"


async def test_a_job_that_is_given_up_is_refused_and_rolled_back():
    executor = Executor(threads=1, jobs_per_commit=1, timeout=1)
    release, ended = threading.Event(), threading.Event()

    def hangs():
        try:
            with transaction.atomic():
                release.wait(TIMEOUT_SECONDS)
                App.objects.create(name="late")
        finally:
            ended.set()

    outcomes = await asyncio.gather(
        executor.submit(hangs), executor.submit(create("behind")), return_exceptions=True
    )
    executor.timeout = TIMEOUT_SECONDS
    release.set()
    await until(ended.is_set)

    assert [outcome.code for outcome in outcomes] == [Code.UNAVAILABLE] * 2
    assert await stored(executor) == []


def test_a_hosts_execute_wrapper_sees_the_hand_written_statements():
    agent, seen = LocalAgent("shop"), []
    card = agent.render("A note", {})

    def record(execute, sql, *rest):
        seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(record):
        agent.amend(card.session_id, {"note": "Seen"})

    assert any(sql.startswith("INSERT INTO ggui_sessions_journalentry") for sql in seen)


async def test_a_late_cancel_cannot_stop_the_next_job(monkeypatch):
    release, next_began, order = threading.Event(), threading.Event(), []

    def cancel_late(database):
        late = threading.Thread(target=lambda: (next_began.wait(0.3), order.append("cancel")))
        late.start()
        return late

    monkeypatch.setattr("ggui_sessions.db.postgresql.cancel_statement", cancel_late)
    executor = Executor(threads=1, jobs_per_commit=1, timeout=1)
    with pytest.raises(GguiError):
        await executor.submit(lambda: release.wait(TIMEOUT_SECONDS))
    executor.timeout = TIMEOUT_SECONDS

    release.set()
    await executor.submit(lambda: (order.append("next job"), next_began.set()))

    assert order[:2] == ["cancel", "next job"]
