"""What server/daphne.py needs of Daphne, Twisted and Autobahn beyond their public APIs.

If an upgrade fails here, adapt that module. A method that moved would otherwise never be called,
and the limit that it enforces would be lost without any error.
"""

import inspect
import re
from pathlib import Path

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory
from twisted.internet.abstract import FileDescriptor
from twisted.web.http import HTTPChannel

from ggui_sessions.server import daphne

ROOT = Path(daphne.__file__).parents[2]

OVERRIDDEN = {
    daphne.DaphneServer: (
        "create_application handle_reply kill_all_applications "
        "protocol_disconnected application_checker timeout_checker"
    ),
    daphne.BoundedRequest: "gotLength handleContentChunk requestReceived",
    daphne.BoundedFactory: "log buildProtocol",
    daphne.BoundedSocket: "consumeData processData sendMessage sendPing handle_reply serverClose",
}
# Daphne creates these while it runs, so only its source shows them.
SET_AT_RUN_TIME = {
    daphne.Server: [
        "self.endpoints",
        "self.connections",
        "self.ws_factory",
        '["application_instance"]',
        '["disconnected"]',
    ],
    HTTPChannel: ["self._path", "self._command"],
    daphne.WebSocketProtocol: ["self.application_queue", "self.handshake_deferred"],
}


@pytest.mark.parametrize(
    ("ours", "name"), [(ours, name) for ours, names in OVERRIDDEN.items() for name in names.split()]
)
def test_an_overridden_method_is_still_there_with_the_same_arguments(ours, name):
    original = getattr(ours.__base__, name)
    parameters = inspect.signature(original).parameters.values()
    required = [p for p in parameters if p.default is p.empty]

    inspect.signature(vars(ours)[name]).bind(*required)
    assert inspect.iscoroutinefunction(original) == inspect.iscoroutinefunction(vars(ours)[name])


def test_every_overridden_method_is_listed():
    for ours, names in OVERRIDDEN.items():
        inherited = {name for name in vars(ours) if hasattr(ours.__base__, name)}
        assert {name for name in inherited if name[0] != "_"} - {"run"} == set(names.split())


def test_daphne_still_keeps_the_state_that_we_read():
    for owner, names in SET_AT_RUN_TIME.items():
        assert [name for name in names if name not in inspect.getsource(owner)] == []


def test_a_channel_still_takes_a_request_class_and_a_timeout():
    assert {"requestFactory", "timeOut"} <= set(dir(HTTPChannel))


def test_a_prepared_message_is_a_whole_frame():
    assert WebSocketServerFactory().prepareMessage(b"hi", False).payloadHybi == b"\x81\x02hi"


def test_unsent_bytes_are_counted_and_can_be_written_immediately():
    class SlowConnection(FileDescriptor):
        connected, watched = True, 0

        def writeSomeData(self, data):  # noqa: N802
            return 2

    class Reactor:
        def addWriter(self, writer):  # noqa: N802
            writer.watched += 1

    tcp = SlowConnection(Reactor())
    with daphne._writing_immediately(tcp):
        tcp.write(b"12345")
        assert (daphne._unsent_bytes(tcp), tcp.watched) == (5, 0)

    assert (daphne._unsent_bytes(tcp), tcp.watched) == (3, 1)


def test_no_other_module_imports_more_than_their_public_errors():
    importing = re.compile(r"(?m)^\s*(from|import) (daphne|twisted|autobahn(?!\.exception))\b")
    sources = [*ROOT.glob("ggui_sessions/**/*.py"), *ROOT.glob("ggui_project/*.py")]

    assert [path for path in sources if importing.search(path.read_text())] == [
        Path(daphne.__file__)
    ]
