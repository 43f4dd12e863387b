// The form controls that contain other fields: objects, lists, and unions of several schemas.

import { Button } from "@ggui-ai/design";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useId } from "../../kit/id.ts";
import { inSentence, mark, t } from "../../language/mod.ts";
import {
  chooseBranch,
  type Draft,
  fieldDraft,
  folds,
  newItem,
  openDraft,
  startDraft,
} from "../schema/draft.ts";
import { fixedInside } from "../schema/fixed.ts";
import { type Fields, pathTo, same } from "../schema/json.ts";
import { activeFields, isLocked, readDraft } from "../schema/reading.ts";
import type { SchemaNode } from "../schema/schema-node.ts";
import { singular } from "../schema/words.ts";
import { Chips, Choice } from "./choices.tsx";
import { type ControlProps, Field, type FieldProps, isNarrow, Notes } from "./field.tsx";

/** The fields of a group that the person sees. */
export function shownFields(group: SchemaNode, draft: Draft, fixed: Fields = {}): SchemaNode[] {
  return activeFields(group, draft, fixed).filter((field) => {
    const { kind, key, required } = field;
    if (Object.hasOwn(fixed, key)) return false;
    if (kind === "const") return !required && !field.isTag;
    if (kind !== "object") return true;
    const inner = fixedInside(fixed, key);
    const isAChoice = folds(field) && field.fields.length && !Object.keys(inner).length;
    return isAChoice || field.recursive ||
      shownFields(field, fieldDraft(draft, field), inner).length > 0;
  });
}

export function FieldGrid({ only, ...props }: FieldProps & { only?: SchemaNode[] }) {
  const { node, draft, path, fixed = {}, onChange } = props;
  const fields = only ?? shownFields(node, draft, fixed);
  const locked = props.locked || isLocked(node, draft);
  const pairs = (a: SchemaNode, b?: SchemaNode) =>
    b && isNarrow(a) && isNarrow(b) && (a.kind === "boolean") === (b.kind === "boolean") &&
    a.label.length < 32 && b.label.length < 32;
  const halves = new Set<SchemaNode>();
  fields.forEach((field, at) => {
    if (!halves.has(field) && pairs(field, fields[at + 1])) halves.add(field).add(fields[at + 1]);
  });
  return (
    <div className="card-fields">
      {fields.map((field) => (
        <div key={field.key} data-kind={field.kind} data-half={halves.has(field) || undefined}>
          <Field
            {...props}
            node={field}
            label={field.label}
            draft={fieldDraft(draft, field)}
            fixed={fixedInside(fixed, field.key)}
            locked={locked}
            path={pathTo(path, field.key)}
            onChange={(next) =>
              onChange({ fields: { ...draft.fields, [field.draftKey]: next } })}
          />
        </div>
      ))}
    </div>
  );
}

function Group(props: FieldProps & { children: ReactNode; refocus: Refocus }) {
  const id = useId();
  const problem = props.problems.get(props.path);
  return (
    <fieldset
      className="card-group"
      data-kind={props.node.kind}
      data-invalid={problem && ""}
      aria-describedby={problem && id}
      ref={props.refocus.box}
    >
      <legend dir="auto">{props.label}</legend>
      <Notes helperText={props.node.schema.description} />
      <div className="card-group-body">{props.children}</div>
      <Notes error={problem} id={id} />
    </fieldset>
  );
}

type Refocus = ReturnType<typeof useRefocus>;

/** Adding moves the focus into what was added; removing moves it to the "Add" button. */
function useRefocus() {
  const box = useRef<HTMLFieldSetElement>(null);
  const wanted = useRef<"added" | "removed" | undefined>(undefined);
  useLayoutEffect(() => {
    if (!wanted.current) return;
    const body = ":scope > .card-group-body";
    const scope = wanted.current === "added" &&
      [...box.current!.querySelectorAll(`${body} > div`)].at(-1);
    const target = scope && scope.querySelector<HTMLElement>("input, select, textarea, button");
    (target || box.current!.querySelector<HTMLElement>(`${body} > button`))?.focus();
    wanted.current = undefined;
  });
  return { box, after: (change: "added" | "removed") => wanted.current = change };
}

export function ObjectField(props: FieldProps & { label: string }) {
  const { node, draft, onChange } = props;
  const refocus = useRefocus();
  const hasFixed = Object.keys(props.fixed ?? {}).length > 0;
  const toggle = () => {
    refocus.after(draft.fields ? "removed" : "added");
    onChange(draft.fields ? {} : openDraft(node));
  };
  return (
    <Group {...props} refocus={refocus}>
      {draft.fields || hasFixed
        ? <FieldGrid {...props} />
        : props.locked && <Notes helperText={t("None")} />}
      {!!node.schema["x-total"] && draft.fields && <Marks {...props} />}
      {(folds(node) || !draft.fields) && !hasFixed && !props.locked && (
        <Button variant="outline" size="sm" onClick={toggle}>
          {t(draft.fields ? mark("Remove {name}") : mark("Add {name}"), {
            name: inSentence(props.label),
          })}
        </Button>
      )}
    </Group>
  );
}

/** The sum of a group of marks, out of the most that they can come to, or of shares out of 100. */
function Marks({ node, draft }: FieldProps) {
  const sum = (numbers: unknown[]) => numbers.reduce((all: number, one) => all + Number(one), 0);
  const part = sum(Object.values(readDraft({}, node, draft).value ?? {}));
  const whole = node.schema["x-total"];
  const total = whole !== true
    ? Number(whole)
    : sum(node.fields.map(({ schema }) => schema.maximum));
  return <p className="card-total" aria-live="polite">{t("{part} of {total}", { part, total })}</p>;
}

export function ListField(props: FieldProps & { label: string }) {
  const { node, path, problems, locked, onChange } = props;
  const { items = [] } = props.draft;
  const { item } = node;
  const refocus = useRefocus();
  const noun = item.schema.title ?? singular(props.label);
  // Each entry is about one row of a list, whose name comes first and cannot be changed.
  const isNamed = item.fields[0]?.schema.readOnly && item.fields[0].options.length > 1;
  const change = (how: "added" | "removed", items: Draft[]) => {
    refocus.after(how);
    onChange({ items });
  };
  // Suggestions are ticked. What was added by hand, such as a repeat, keeps an entry of its own.
  const boxes = locked ? [] : node.checkboxes;
  const ticked = boxes.flatMap(({ value }) =>
    items.find((draft) => !draft.touched && same(draft.value, value)) ?? []
  );
  const tick = ({ value }: Draft) => {
    const values = value as unknown[];
    const added = values.filter((one) => !ticked.some((draft) => same(draft.value, one)));
    onChange({
      items: [
        ...items.filter((draft) => !ticked.includes(draft) || values.includes(draft.value)),
        ...added.map((one) => ({ ...startDraft(item, one), id: newItem(node, items).id })),
      ],
    });
  };
  return (
    <Group {...props} refocus={refocus}>
      {boxes.length > 0 && (
        <Chips
          many
          node={node}
          label=""
          required={false}
          options={boxes}
          draft={{ value: ticked.map(({ value }) => value) }}
          onChange={tick}
        />
      )}
      {items.map((draft, at) => {
        if (ticked.includes(draft)) return null;
        const label = `${noun} ${at + 1}`;
        const entry = {
          ...props,
          node: item,
          draft,
          label,
          fixed: {},
          path: pathTo(path, at),
          onChange: (next: Draft) => onChange({ items: items.with(at, { ...next, id: draft.id }) }),
        };
        return (
          <div
            className="card-entry"
            data-kind={item.nullable && item.kind === "object" ? undefined : item.kind}
            data-plain={/^(text|prose|number|date)$/.test(item.kind) && !item.suggestions.length ||
              undefined}
            data-named={isNamed || undefined}
            key={draft.id}
          >
            {item.kind === "object" && !item.nullable
              ? (
                <div role="group" aria-label={label}>
                  <FieldGrid {...entry} />
                  <Notes error={problems.get(entry.path)} />
                </div>
              )
              : <Field {...entry} />}
            {!locked && items.length > (node.schema.minItems ?? 0) && (
              <Button
                variant="ghost"
                size="sm"
                aria-label={t("Remove {name}", { name: inSentence(label) })}
                onClick={() => change("removed", items.toSpliced(at, 1))}
              >
                ✕
              </Button>
            )}
          </div>
        );
      })}
      {locked && !items.length && <Notes helperText={t("None")} />}
      {!locked && items.length < (node.schema.maxItems ?? Infinity) && (
        <Button
          variant="outline"
          size="sm"
          onClick={() => change("added", [...items, newItem(node, items)])}
        >
          {t("Add {name}", { name: inSentence(noun) })}
        </Button>
      )}
    </Group>
  );
}

export function UnionField({ control, ...props }: FieldProps & { control: ControlProps }) {
  const { node, draft, onChange } = props;
  const { branch, items = [] } = draft;
  const chosen = branch === undefined ? undefined : node.branches[branch];
  const inner = chosen && {
    ...props,
    node: chosen,
    label: `${control.label}: ${chosen.label.toLowerCase()}`,
    draft: items[branch!],
    onChange: (next: Draft) =>
      onChange({ branch, items: Object.assign([...items], { [branch!]: next }) }),
  };
  const grouped = chosen?.kind === "object";
  return (
    <div className="card-union">
      <Choice
        {...control}
        error={!chosen || grouped ? control.error : undefined}
        options={node.branches.map(({ label }, value) => ({ label, value }))}
        draft={{ value: branch }}
        onChange={({ value }) => onChange(chooseBranch(node, draft, value as number | undefined))}
      />
      {inner &&
        (grouped ? <FieldGrid key={branch} {...inner} /> : <Field key={branch} {...inner} />)}
    </div>
  );
}
