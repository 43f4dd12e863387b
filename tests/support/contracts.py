"""Contracts that many tests share."""

FEEDBACK = {
    "actionSpec": {
        "submit": {
            "label": "Send feedback",
            "schema": {
                "type": "object",
                "properties": {"rating": {"type": "number"}, "comments": {"type": "string"}},
            },
        }
    },
    "contextSpec": {
        "category": {"schema": {"type": "string"}, "default": "all"},
        "draft": {"schema": {"type": "string"}, "default": ""},
    },
}

BOARD = {
    "propsSpec": {
        "properties": {
            "title": {"schema": {"type": "string"}},
            "count": {"schema": {"type": "integer"}},
            "notes": {"schema": {"type": "object", "additionalProperties": True}},
        }
    },
    "actionSpec": {"say": {"label": "Say", "schema": {}}, "poke": {"label": "Poke"}},
    "contextSpec": {"tab": {"schema": {"type": "string"}, "default": "all"}},
    "streamSpec": {
        "log": {"schema": {}, "replay": "all", "complete": True},
        "progress": {"schema": {"type": "number"}, "mode": "replace", "replay": "latest"},
        "chatter": {"schema": {"type": "string"}},
    },
}
