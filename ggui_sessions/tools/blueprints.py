"""The tools for writing a component, and for finding one that is already written."""

from ggui_sessions.components.guide import guide
from ggui_sessions.components.skeleton import skeleton
from ggui_sessions.models import BlueprintVersion, GguiSession
from ggui_sessions.protocol import blueprints
from ggui_sessions.protocol.arguments import SessionArguments
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.blueprints import catalogue
from ggui_sessions.services.cards import handshakes, sessions

from .checking import accept_contract, agreed_contract
from .definition import Call, Reply, tool

DEFAULT_LIMIT = 10
CONTENT_TYPE = "application/javascript+react"


@tool(
    "Learn to write a component", blueprints.GuideArguments, blueprints.GuideResult, read_only=True
)
async def get_component_guide(call: Call, arguments: blueprints.GuideArguments) -> Reply:
    """Call this before you write a `component` for ggui_render: it gives the rules, the design
    kit and a typed skeleton for your contract. Write one only for behaviour that the built-in
    card lacks, such as dragging. Later renders of the same contract reuse it.
    """
    if handshake_id := arguments.handshake_id:
        contract = await call.database.run(
            handshakes.contract_of_handshake, caller=call.caller, handshake_id=handshake_id
        )
        if not contract:
            message = f'handshakeId "{handshake_id}" not found. Send the `contract` instead.'
            raise GguiError(Code.HANDSHAKE_NOT_FOUND, message)
    else:
        draft, code = arguments.contract or {}, Code.CONTRACT_INVALID
        reviewed = await accept_contract(call, draft, repair=True, code=code)
        contract = agreed_contract(reviewed)
    return Reply(blueprints.GuideResult(guide=guide(), skeleton=skeleton(contract)))


@tool("Search blueprints", blueprints.SearchArguments, blueprints.SearchResult, read_only=True)
async def search_blueprints(call: Call, arguments: blueprints.SearchArguments) -> Reply:
    """Find this app's stored components by words of their name or purpose, best first."""
    found = await call.database.run(catalogue.search, caller=call.caller, query=arguments.query)
    rows = [
        blueprints.SearchRow(
            id=entry.id,
            name=entry.name,
            description=entry.description,
            category=entry.category,
            props=[],
            callbacks=[],
            featured=False,
            relevance="match",
            score=score,
        )
        for score, entry in found[: arguments.limit or DEFAULT_LIMIT]
    ]
    return Reply(blueprints.SearchResult(results=rows, total=len(found), query=arguments.query))


@tool("List featured blueprints", blueprints.NoArguments, blueprints.FeaturedResult, read_only=True)
async def list_featured_blueprints(call: Call, arguments: blueprints.NoArguments) -> Reply:
    """The components that this app's developers have declared."""
    rows = [
        blueprints.FeaturedRow(
            id=entry.id,
            name=entry.name,
            source=entry.version.wire_source,
            updated_at=iso(entry.version.created_at),
            description=entry.manifest.get("description"),
            tags=[entry.category] if entry.manifest.get("category") else None,
        )
        for entry in await call.database.run(catalogue.featured, call.caller)
    ]
    return Reply(blueprints.FeaturedResult(blueprints=rows, total=len(rows)))


@tool("Read a blueprint", blueprints.BlueprintArguments, blueprints.BlueprintResult, read_only=True)
async def render_blueprint(call: Call, arguments: blueprints.BlueprintArguments) -> Reply:
    """A blueprint's contract and compiled code. This shows no card: for that, pass its
    `contract` to ggui_render, and any `variance` in `override`.
    """
    entry = await call.database.run(
        catalogue.find, caller=call.caller, blueprint_id=arguments.blueprint_id
    )
    result = blueprints.BlueprintResult(
        blueprint_id=entry.id,
        blueprint_name=entry.name,
        code=entry.version.code,
        content_type=CONTENT_TYPE,
        contract=Contract.load(entry.version.contract_text).document,
        variance=entry.version.blueprint.variance or None,
    )
    return Reply(result)


@tool("Read a card's source", SessionArguments, blueprints.SourceResult, read_only=True)
async def get_render_source(call: Call, arguments: SessionArguments) -> Reply:
    """The TSX of a card's component, with its contract and present props."""

    def read() -> tuple[GguiSession, BlueprintVersion | None]:
        session = sessions.get_session(caller=call.caller, session_id=arguments.session_id)
        return session, session.component

    session, version = await call.database.run(read)
    if not version:
        code = Code.RENDER_SOURCE_UNAVAILABLE
        advice = "ggui_get_component_guide gives a skeleton to start from."
        raise GguiError(code, f"{code}: this is the built-in card, which has no source. {advice}")
    specs = {key: spec for key, spec in session.contract.document.items() if key.endswith("Spec")}
    authored = blueprints.AuthoredSource(
        source=version.source, contract=specs, fixture_props=session.props
    )
    return Reply(blueprints.SourceResult(session_id=str(session.id), blueprint=authored))
