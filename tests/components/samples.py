"""A small contract, and components for it."""

import base64
import uuid

NOTE = {
    "propsSpec": {
        "properties": {
            "title": {"schema": {"type": "string"}, "required": True},
            "tags": {"schema": {"type": "array", "items": {"type": "string"}}},
        }
    },
    "actionSpec": {
        "save": {
            "label": "Save",
            "schema": {
                "type": "object",
                "properties": {"text": {"type": "string", "maxLength": 20}},
                "required": ["text"],
            },
        }
    },
    "contextSpec": {"tab": {"schema": {"type": "string"}, "default": "all"}},
    "streamSpec": {"log": {"schema": {"type": "string"}}},
}
PROPS = {"title": "Hello"}
IMPORTS = """\
import { Button, Card, Heading, Input, Text } from "@ggui-ai/design";
import { useAction, useGguiContext, useStream } from "@ggui-ai/wire";
import { useEffect, useState } from "react";
"""


def note(mark="Mine", line=""):
    """`line` becomes line 6."""
    return f"""{IMPORTS}export default function Note({{ title }}: {{ title: string }}) {{
  const [text, setText] = useState(""), save = useAction("save");
  {line}
  return (
    <Card>
      <Heading level={{1}}>{mark}: {{title}}</Heading>
      <Input label="Draft" value={{text}} onChange={{setText}} />
      <Button onClick={{() => save({{ text }})}}>Keep</Button>
    </Card>
  );
}}
"""


# The checks cannot follow a handler that is a member of an object.
THROWING = (
    note(line="const on = { change: (event) => setText(event.target.value) };")
    .replace("{setText}", "{on.change}")
    .replace("</Card>", '<Button onClick={async () => { throw "Too late" }}>Later</Button></Card>')
)


def fresh_contract():
    """NOTE, under a hash that no other test has used."""
    slot = {f"slot{uuid.uuid4().hex}": {"schema": {"type": "string"}}}
    return NOTE | {"contextSpec": NOTE["contextSpec"] | slot}


def code_of(card):
    return base64.b64decode(card.slice.get("codeB64", "")).decode()
