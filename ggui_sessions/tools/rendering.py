"""The tools that make a card: handshake and render."""

import hashlib
import uuid
from dataclasses import replace
from functools import partial

from ggui_sessions.conf import conf
from ggui_sessions.db.validation import in_turn
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol import results
from ggui_sessions.protocol.arguments import HandshakeArguments, RenderArguments, Variance
from ggui_sessions.protocol.contracts import Contract, Finding, Review, contract_hash
from ggui_sessions.protocol.documents import Json, check_size, dump_json
from ggui_sessions.protocol.errors import Code
from ggui_sessions.protocol.locators import locator
from ggui_sessions.protocol.views import summarize_view
from ggui_sessions.services.access import links
from ggui_sessions.services.blueprints import choices
from ggui_sessions.services.blueprints.versions import Plan
from ggui_sessions.services.cards import handshakes, rendering, snapshots
from ggui_sessions.services.themes import choosing

from .checking import accept_component, accept_contract, agreed_contract, review_contract
from .definition import Call, Reply, tool
from .hosts import host_session_of


@tool("Check a contract", HandshakeArguments, results.HandshakeResult)
async def handshake(call: Call, arguments: HandshakeArguments) -> Reply:
    """Optional first step: check a contract before you have its props. Returns a `handshakeId`
    for one ggui_render, within 10 minutes. If `action` is "declined", correct what
    `validationFindings` lists and call again.
    """
    draft = arguments.blueprint_draft
    reviewed = await review_contract(call, draft.contract, repair=True)
    variance = _variance(draft.variance)
    findings = list(reviewed.findings)
    if draft.generator:
        message = f'There is no generator "{draft.generator}", so it was ignored.'
        findings.append(Finding("GENERATOR_UNKNOWN", "warn", "blueprintDraft.generator", message))
    if not reviewed.ok:
        return Reply(_declined(reviewed, variance, findings))
    contract = agreed_contract(reviewed)
    plan = Plan(arguments.intent, contract, variance, bool(arguments.force_create))
    opened = await call.database.run(handshakes.open_handshake, caller=call.caller, plan=plan)
    suggestion = results.Suggestion(
        origin="synth" if reviewed.repaired else "agent",
        rationale="Accepted with the repairs listed." if reviewed.repaired else "Accepted as sent.",
        blueprint_meta=_blueprint_meta(contract.hash, variance, opened),
        proposed_contract_summary=contract.summary,
        validation_findings=_findings(findings),
    )
    if opened.blueprint:
        suggestion.origin, suggestion.rationale = "cache", "A stored blueprint has this contract."
    props = await in_turn(call.caller.app.pk, lambda: contract.example_props)
    example = {"handshakeId": str(opened.handshake.id), "props": props}
    result = results.HandshakeResult(
        handshake_id=str(opened.handshake.id),
        action="reuse" if opened.blueprint else "create",
        suggestion=suggestion,
        props_schema_hash=contract.props_schema_hash,
        props_schema_profile=contract.props_schema_profile,
        props_schema=contract.props_schema if reviewed.repaired else None,
        next_step=results.NextStep(
            tool="ggui_render", example=f"ggui_render({dump_json(example)})"
        ),
    )
    return Reply(result)


@tool("Show a card", RenderArguments, results.RenderResult)
async def render(call: Call, arguments: RenderArguments) -> Reply:
    """Show a person a live card, and give them its `cardUrl`. Send `intent`, `contract` and
    `props`. If the card has actions, call ggui_consume next.

    A contract declares data, never behaviour. Every part is optional, and every `schema` is a
    JSON Schema:

    {"propsSpec":{"properties":{"title":{"schema":{"type":"string"},"required":true},
    "notice":{"schema":{"type":"string"}}}},
    "actionSpec":{"submit":{"label":"Send","schema":{"type":"object",
    "properties":{"rating":{"type":"integer","minimum":1,"maximum":5}},"required":["rating"]}}},
    "contextSpec":{"tab":{"schema":{"type":"string","enum":["new","all"]},"default":"new"}},
    "streamSpec":{"log":{"schema":{"type":"string"},"mode":"append","replay":"all"}}}

    Props are what you show; declare one for your reply too, such as `notice`. The placement rule:
    what needs your next turn is an action, and wakes you. Other state (a filter, a tab, a draft)
    is context: it wakes nobody, and comes with each action. Streams take ggui_emit. Objects
    accept only the keys that they declare, unless `additionalProperties` is true. A field
    {"format":"file"} takes an upload; the reference that you get is a download in props.

    The card guesses its look from names and shapes. To choose, send `view`:
    {"title":"Sprint","props":{"tasks":"board","cost":{"as":"chart","kind":"pie"},"etag":"hidden"},
    "streams":{"said":{"into":"messages"}},
    "actions":{"refund":{"on":"orders","fields":{"orderId":"row.number"}}}}
    Views, with options that name a row's fields (all take `title`; each is guessed if left out;
    `label` is a heading): table(group), list, gallery(image), figures(value), record, document,
    board(column), checklist(done), chat(author,text), timeline(time), steps(status), tree(parent),
    compare(side by side), seats(row), gantt, grid(row,column,value; a heatmap),
    calendar(start,end), diff(patch), map(lat,lng), chart(x,y,series; kind:
    bar|line|area|stacked|scatter|pie). An action that takes a row's id goes on that row; with its
    new column, done flag, start or point too, moving or ticking the row fires it.
    """
    caller, override, handshake_id = call.caller, arguments.override, str(arguments.handshake_id)
    direct = None
    overrides: Json = {}
    if arguments.contract is not None:
        direct = await accept_contract(
            call, arguments.contract, repair=True, code=Code.CONTRACT_INVALID
        )
    if override and override.contract is not None:
        code = Code.OVERRIDE_CONTRACT_INVALID
        reviewed = await accept_contract(call, override.contract, repair=False, code=code)
        overrides["contract"] = agreed_contract(reviewed)
    if override and override.variance:
        overrides["variance"] = _variance(override.variance)

    def make_plan() -> Plan:
        if direct:
            plan = Plan(str(arguments.intent), agreed_contract(direct), {})
        else:
            plan = handshakes.spend_handshake(caller=caller, handshake_id=handshake_id)
        return replace(plan, **overrides)

    def contract_asked() -> Contract | None:
        return overrides.get("contract") or (
            agreed_contract(direct)
            if direct
            else handshakes.contract_of_handshake(caller=caller, handshake_id=handshake_id)
        )

    props, component = arguments.props or {}, None
    if arguments.component and (contract := await call.database.run(contract_asked)):
        component = await accept_component(
            call, source=arguments.component, contract=contract, props=props
        )

    render_card = partial(
        rendering.render_card,
        caller=caller,
        make_plan=make_plan,
        props=props,
        view=arguments.view,
        choose=partial(choices.choose, user=caller.user, props=props, component=component),
        host_session=host_session_of(call),
        ttl_seconds=arguments.ttl_seconds,
        theme_id=arguments.theme_id or "",
        locale=arguments.locale or "",
        queue=arguments.queue or "",
        ref=arguments.ref or "",
    )

    def render_once(ref: str) -> rendering.Rendered:
        contract = contract_asked()
        return rendering.render_once(caller=caller, ref=ref, contract=contract, render=render_card)

    ref = arguments.ref
    rendered = await (
        call.database.run(render_once, ref) if ref else call.database.run(render_card)
    )
    session = rendered.session
    findings = [*(direct.findings if direct else ()), *rendered.warnings]
    if component:
        findings += [Finding(f.code, f.severity, f.path, f.message) for f in component.findings]
    result = results.RenderResult(
        session_id=str(session.id),
        card_url=links.card_url(session, base_url=call.base_url),
        resource_uri=locator(session.id, session.contract.hash),
        action="reuse" if rendered.repeated else "create",
        contract_hash=session.contract.hash,
        variant_key=session.blueprint.variant_key,
        blueprint_id=session.blueprint.wire_id,
        cache=_cache(rendered, sent_code=bool(arguments.component)),
        view=None if session.component else summarize_view(session.view, session.props),
        validation_findings=_findings(findings),
        next_step=_consume_step(session) if session.contract.actions else None,
    )
    reminder = f"{step.description} {step.example}" if (step := result.next_step) else None
    return Reply(result, await card_meta(call, session, result.resource_uri), reminder)


async def card_meta(call: Call, session: GguiSession, resource_uri: str) -> Json:
    """The `_meta` from which a host mounts the card."""
    find_theme = partial(choosing.theme_of, call.caller.app, session.theme_id)
    is_named = session.theme_id or call.caller.app.default_theme
    boot = snapshots.render_slice(
        session,
        grant=links.grant_for(session),
        app_name=call.caller.app.name,
        base_url=call.base_url,
        theme=await call.database.run(find_theme) if is_named else find_theme(),
    )
    ui = {"resourceUri": resource_uri}
    return {snapshots.SLICE_KEY: boot, "ui": ui, "ui/resourceUri": resource_uri}


def _declined(reviewed: Review, variance: Json, findings: list[Finding]) -> results.HandshakeResult:
    digest = contract_hash(reviewed.document if reviewed.structure_ok else {})
    suggestion = results.Suggestion(
        origin="agent",
        rationale="Correct the errors in validationFindings, then call ggui_handshake again.",
        blueprint_meta=results.BlueprintMeta(contract_hash=digest, variance=variance),
        proposed_contract_summary="DECLINED: the contract has errors.",
        validation_findings=_findings(findings),
    )
    return results.HandshakeResult(
        handshake_id=str(uuid.uuid4()), action="declined", suggestion=suggestion
    )


def _variance(variance: Variance | None) -> Json:
    document = variance.wire() if variance else {}
    check_size(document, name="variance", max_bytes=conf.MAX_CONTRACT_BYTES)
    return document


def _findings(findings: list[Finding]) -> list[results.ValidationFinding] | None:
    return [results.ValidationFinding(**vars(finding)) for finding in findings] or None


def _blueprint_meta(
    digest: str, variance: Json, opened: handshakes.OpenedHandshake
) -> results.BlueprintMeta:
    meta = results.BlueprintMeta(contract_hash=digest, variance=variance)
    if opened.blueprint:
        version = opened.version  # The built-in card has none, and no code.
        meta.blueprint_id = opened.blueprint.wire_id
        meta.code_hash = version.code_hash if version else hashlib.sha256().hexdigest()
        meta.selected_reason = "Same contract hash and variant key."
        meta.source = version.wire_source if version else {"kind": "curated"}
    return meta


def _cache(rendered: rendering.Rendered, *, sent_code: bool) -> results.Cache:
    version = rendered.session.component
    reason = f"Version {version.number} of the component." if version else "The built-in card."
    if rendered.generating:
        reason += " A component is being generated for later renders."
    if not rendered.reused_blueprint:
        return results.Cache(hit=False, kind="cold", reason=reason, llm_calls_avoided=0)
    return results.Cache(
        hit=True,
        kind="full-template",
        reason=reason,
        llm_calls_avoided=1 if version and not sent_code else 0,
        similarity=1,
        cached_blueprint_id=rendered.session.blueprint.wire_id,
    )


def _consume_step(session: GguiSession) -> results.NextStep:
    timeout = conf.MAX_CONSUME_SECONDS
    return results.NextStep(
        tool="ggui_consume",
        description="Give the person the cardUrl, wait for what they do, then amend the card.",
        example=f'ggui_consume({{ sessionId: "{session.id}", timeout: {timeout} }})',
        args={"sessionId": str(session.id), "timeout": timeout},
    )
