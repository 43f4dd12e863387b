"""The admin form in which an operator writes a TSX component, and the data for its preview."""

import hashlib
import json
from typing import Any

from django import forms

from ggui_sessions.components import manifests, pipeline
from ggui_sessions.components.skeleton import skeleton
from ggui_sessions.conf import conf
from ggui_sessions.models import App, Blueprint, BlueprintVersion
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, check_json, load_json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import guessed_view


def _code_box(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "spellcheck": "false", "wrap": "off"})


class ComponentForm(forms.Form):
    """When valid, `cleaned_data` has a `Contract`, props, and the checked `component`."""

    app = forms.ModelChoiceField(App.objects.all())
    intent = forms.CharField(
        label="Purpose", max_length=10_000, help_text="Agents find it by these words."
    )
    source = forms.CharField(
        label="Component",
        widget=_code_box(24),
        strip=False,
        required=False,
        help_text="Leave it empty and press Preview for a skeleton.",
    )
    contract = forms.CharField(
        widget=_code_box(8), help_text="It serves renders whose contract has the same hash."
    )
    props = forms.CharField(
        widget=_code_box(6), required=False, help_text="For the preview. Empty means examples."
    )

    findings: list[pipeline.Finding] = []

    def clean_contract(self) -> Contract:
        try:
            return manifests.contract_of(self._json_object("contract"))
        except GguiError as error:
            raise forms.ValidationError(error.message) from None

    def clean_props(self) -> Json | None:
        contract: Contract | None = self.cleaned_data.get("contract")
        if not contract or not self.cleaned_data["props"]:
            return contract.example_props if contract else None
        props = self._json_object("props")
        if violations := contract.props_violations(props):
            raise forms.ValidationError([f"{each.field}: {each.message}" for each in violations])
        return props

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors.keys() & {"source", "contract", "props"}:
            return
        if not data["source"].strip():
            self.data = {**dict(self.data.items()), "source": skeleton(data["contract"])}
            return self.add_error("source", "It was empty, so here is a skeleton to complete.")
        try:
            data["component"] = pipeline.check(data["source"], data["contract"], data["props"])
        except GguiError as error:
            return self.add_error("source", error.message)
        self.findings = sorted(data["component"].findings, key=lambda one: one.severity != "error")
        for found in data["component"].errors:
            self.add_error("source", f"Line {found.line}, column {found.column}: {found.message}")

    @property
    def warnings_digest(self) -> str:
        """A save that sends this back accepts these warnings, and none that an edit has added."""
        messages = sorted(finding.message for finding in self.findings)
        return hashlib.sha256(json.dumps(messages).encode()).hexdigest()

    def may_save(self) -> bool:
        return not self.findings or self.data.get("save") == self.warnings_digest

    def _json_object(self, name: str) -> Json:
        try:
            value = load_json(self.cleaned_data[name].removeprefix("\ufeff"))
            check_json(value, name=name, max_depth=conf.MAX_JSON_DEPTH)
        except GguiError as error:
            raise forms.ValidationError(error.message) from None
        if not isinstance(value, dict):
            raise forms.ValidationError("This must be a JSON object.")
        return value


def initial_for(blueprint: Blueprint, version: BlueprintVersion | None) -> Json:
    written = version or blueprint
    contract = Contract.load(written.contract_text)
    return {
        "app": blueprint.app_id,
        "intent": written.intent,
        "source": version.source if version else skeleton(contract),
        "contract": json.dumps(contract.document, indent=2, ensure_ascii=False),
        "props": json.dumps(contract.example_props, indent=2, ensure_ascii=False),
    }


def preview(contract: Contract, code: str, props: Json) -> dict[str, Any]:
    """The data from which the browser draws the component: a `CardView` with no session."""
    return {
        "sessionId": "preview",
        "appId": "preview",
        "contract": contract.document,
        "componentCode": code,
        "epoch": 0,
        "state": "live",
        "connection": "online",
        "props": props,
        "view": guessed_view(contract, props),
        "context": {},
        "streamItems": [],
        "deliveries": [],
    }
