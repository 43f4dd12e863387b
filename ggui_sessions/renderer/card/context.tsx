// Draws a control for each context slot: a value that the agent can read without being woken.

import { type ReactNode, useContext, useMemo, useRef, useState } from "react";
import { t } from "../language/mod.ts";
import { Field, isNarrow } from "./form/field.tsx";
import { withChoices } from "./actions/bound.ts";
import { CardModel, type Slot } from "./model.ts";
import { type Draft, startDraft } from "./schema/draft.ts";
import { same } from "./schema/json.ts";
import { readDraft } from "./schema/reading.ts";
import { SchemaNode } from "./schema/schema-node.ts";

export function ContextControls({ slots, children }: { slots: Slot[]; children?: ReactNode }) {
  if (!slots.length) return null;
  return (
    <div className="card-context">
      {slots.map((slot) => <SlotControl key={slot.name} slot={slot} />)}
      {children}
      <p>
        {slots.length > 1
          ? t("The agent can see these before you send anything.")
          : t("The agent can see this before you send anything.")}
      </p>
    </div>
  );
}

function SlotControl({ slot }: { slot: Slot }) {
  const { name, view, value, set } = slot;
  const { sources } = useContext(CardModel);
  const [schema, node] = useMemo(() => {
    const schema = view.choices && withChoices(new SchemaNode(slot.schema, name), view, sources) ||
      slot.schema;
    // The empty default only allows the text to be cleared. The slot's value never comes from it.
    return [
      schema,
      new SchemaNode({ ...schema, default: "", title: view.label ?? schema.title }, name),
    ];
  }, [slot.schema, view, view.choices && sources.props]);
  const [problems, setProblems] = useState(new Map<string, string>());
  // Keep the typed text while it still gives the slot's value, so that "1," is not reset to "1".
  const held = useRef<{ draft: Draft; value: unknown } | undefined>(undefined);
  if (!held.current || !same(held.current.value, value)) {
    held.current = { draft: startDraft(node, value), value };
    problems.clear();
  }
  const edit = (draft: Draft) => {
    const reading = readDraft(schema, node, draft);
    const valid = reading.problems.size === 0;
    held.current = { draft, value: valid ? reading.value : value };
    setProblems(reading.problems);
    if (valid) set(reading.value);
  };
  const wide = !isNarrow(node) && !/^(prose|choice)$/.test(node.kind);
  return (
    <div data-kind={view.as === "search" ? "search" : wide ? "wide" : node.kind}>
      <Field live path="" draft={held.current.draft} onChange={edit} {...{ node, problems }} />
    </div>
  );
}
