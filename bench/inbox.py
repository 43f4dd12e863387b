"""Whether one person's inbox slows as the number of other people's gates grows tenfold."""

import uuid
from functools import partial
from itertools import product
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from .growth import SIZES
from .loop import Suite, timed
from .servers import Subject, serving

OWN = 30  # The person has this many open gates, and has answered as many.
OTHER_PEOPLE = 500
TABS, LOADS = ("waiting", "answered"), 20


def _copy(model: Any, changes: list[dict[str, Any]]) -> None:
    """Store the model's only row again with each change. The ORM would take minutes for this."""
    table, cursor = model._meta.db_table, connection.cursor()
    fields = model._meta.concrete_fields
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    cursor.execute(f"SELECT {columns} FROM {table}")
    stored = dict(zip((field.attname for field in fields), cursor.fetchone(), strict=True))
    database = cursor.db

    def row(change: dict[str, Any]) -> list[Any]:
        field = model._meta.get_field
        own = {
            name: field(name).get_db_prep_save(value, database) for name, value in change.items()
        }
        return list((stored | own).values())

    places = ", ".join(["%s"] * len(fields))
    rows = [row(change) for change in changes]
    cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", rows)


def _fill(count: int) -> str:
    """Copy the one gate and its card. A third of the others are open. Return the login's cookie."""
    # Django is set up only in the process that runs this.
    from django.contrib.auth.models import Group, User

    from ggui_sessions.models import Gate, GateParty, GguiSession
    from tests.support.stored import login_cookie

    app_id = GguiSession.objects.get().app_id
    sessions, gates, parties = [], [], []
    for n in range(count):
        turn, rest = divmod(n, count // OWN)  # The person's own are spread among the others.
        is_own = rest < 2 and turn < OWN
        is_open = rest == 0 if is_own else n % 3 == 0
        name = "ada" if is_own else f"person-{n % OTHER_PEOPLE}"
        role = "answered" if not is_open else "group" if turn % 2 else "subject"
        sessions.append({"id": (session_id := uuid.uuid4()), "open_gates": int(is_open)})
        own: dict[str, Any] = {"id": uuid.uuid4(), "session_id": session_id, "key": str(n)}
        own |= {"answered_by": {"groups" if role == "group" else "subjects": [name]}}
        if not is_open:
            own |= {"resolved_at": timezone.now(), "action": "answer", "source": "user"}
            own |= {"values": {"answer": "Friday"}, "actor": {"via": "login", "subject": name}}
        gates.append(own)
        parties.append(GateParty(gate_id=own["id"], app_id=app_id, role=role, name=name))
    with transaction.atomic():
        _copy(GguiSession, sessions)
        _copy(Gate, gates)
        GateParty.objects.bulk_create(parties, batch_size=2000)
    if connection.vendor == "postgresql":  # Autovacuum would do this within a minute.
        connection.cursor().execute("ANALYZE")
    user = User.objects.create_user("ada")
    user.groups.add(Group.objects.create(name="ada"))
    return str(login_cookie(user))


async def _load(subject: Subject, cookie: str, tab: str) -> None:
    """The page, and then its first request for gates."""
    get = partial(subject.server.http.get, params={"tab": tab}, cookies={"sessionid": cookie})
    async with get("/inbox/", allow_redirects=False) as page:
        assert page.status == 200
        await page.read()
    async with get("/inbox/api/gates") as reply:
        listed = await reply.json()
    assert (listed["waiting"], len(listed["changed"])) == (OWN, 20)


async def load_times(repeats: int, postgres: Any = None) -> Suite:
    async with serving(postgres=postgres) as small, serving(postgres=postgres) as large:
        readers = []
        for subject, count in ((small, 10_000), (large, 100_000)):
            await subject.agent.call("open_gate", kind="ask_user", title="Which day?")
            readers.append(partial(_load, subject, await subject.server.run(_fill, count)))
        for _ in range(repeats):
            best: dict[str, dict[str, float]] = {column: {} for column in SIZES}
            # The sizes alternate, and each keeps its best time, so that a busy machine shows less.
            for _, tab, (column, load) in product(
                range(LOADS), TABS, zip(SIZES, readers, strict=True)
            ):
                took, measure = await timed(partial(load, tab), times=1), f"{tab}, best ms"
                best[column][measure] = min(took, best[column].get(measure, took))
            for column, figures in best.items():
                yield column, figures
