// The controls of the context slots, which the agent can see without being woken.

import { type ReactNode, useContext, useMemo, useRef, useState } from "react";
import { Field, isNarrow } from "./form/field.tsx";
import { withChoices } from "./actions/offers.ts";
import { CardModel, type Slot } from "./model.ts";
import { type Draft, startDraft } from "./schema/draft.ts";
import { same } from "./schema/json.ts";
import { readDraft } from "./schema/reading.ts";
import { Shape } from "./schema/shape.ts";

export function ContextControls({ slots, children }: { slots: Slot[]; children?: ReactNode }) {
  if (!slots.length) return null;
  return (
    <div className="card-context">
      {slots.map((slot) => <SlotControl key={slot.name} slot={slot} />)}
      {children}
      <p>The agent can see {slots.length > 1 ? "these" : "this"} before you send anything.</p>
    </div>
  );
}

function SlotControl({ slot }: { slot: Slot }) {
  const { name, view, value, set } = slot;
  const { sources } = useContext(CardModel);
  const [schema, shape] = useMemo(() => {
    const schema = view.choices && withChoices(new Shape(slot.schema, name), view, sources) ||
      slot.schema;
    // An empty default lets text be cleared; a slot's real value never comes from it.
    return [schema, new Shape({ ...schema, default: "", title: view.label ?? schema.title }, name)];
  }, [slot.schema, view, view.choices && sources.props]);
  const [problems, setProblems] = useState(new Map<string, string>());
  // What was typed stands for as long as the slot holds the value that it gave: "1," is still 1.
  const held = useRef<{ draft: Draft; value: unknown } | undefined>(undefined);
  if (!held.current || !same(held.current.value, value)) {
    held.current = { draft: startDraft(shape, value), value };
    problems.clear();
  }
  const edit = (draft: Draft) => {
    const reading = readDraft(schema, shape, draft);
    const valid = reading.problems.size === 0;
    held.current = { draft, value: valid ? reading.value : value };
    setProblems(reading.problems);
    if (valid) set(reading.value);
  };
  const wide = !isNarrow(shape) && !/^(prose|choice)$/.test(shape.kind);
  return (
    <div data-kind={view.as === "search" ? "search" : wide ? "wide" : shape.kind}>
      <Field live path="" draft={held.current.draft} onChange={edit} {...{ shape, problems }} />
    </div>
  );
}
