// The control for one shape, and the groups that hold others: objects, lists and unions.

import { Button, Checkbox, FormField } from "@ggui-ai/design";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import {
  chooseBranch,
  type Draft,
  folds,
  newItem,
  openDraft,
  type Problems,
} from "../schema/draft.ts";
import { type Fields, own, pathTo } from "../schema/json.ts";
import type { Shape } from "../schema/shape.ts";
import { singular } from "../schema/words.ts";
import { Choice, Choices, Scale } from "./choices.tsx";
import { FileField } from "./file.tsx";
import { SuggestedField } from "./suggested.tsx";
import { TypedField } from "./typed.tsx";

export interface FieldProps {
  shape: Shape;
  draft: Draft;
  path: string;
  problems: Problems;
  onChange(draft: Draft): void;
  label?: string;
  /** For a value that is never submitted, so that nothing is marked as required. */
  live?: boolean;
}

/** What every single control is given. */
export interface ControlProps {
  shape: Shape;
  draft: Draft;
  onChange(draft: Draft): void;
  label: string;
  helperText?: string;
  error?: string;
  required: boolean;
  live?: boolean;
}

export function Field(props: FieldProps) {
  const { shape, draft, onChange, live, label = shape.label } = props;
  const control: ControlProps = {
    shape,
    draft,
    onChange,
    label,
    live,
    helperText: shape.schema.description,
    error: props.problems.get(props.path),
    required: shape.required && !shape.nullable && shape.schema.minLength !== 0 && !live,
  };
  switch (shape.kind) {
    case "const":
      return null;
    case "boolean":
      return (
        <Checkbox
          label={label}
          description={control.helperText}
          error={control.error}
          checked={draft.value === true}
          onChange={(value) => onChange({ value })}
        />
      );
    case "choice":
      return <Choice {...control} options={shape.options} />;
    case "choices":
      return <Choices {...control} />;
    case "scale":
      return <Scale {...control} />;
    case "file":
      return <FileField {...control} />;
    case "object":
      return <ObjectField {...props} label={label} />;
    case "list":
      return <ListField {...props} label={label} />;
    case "union":
      return <UnionField {...props} control={control} />;
    default:
      return shape.suggestions.length
        ? <SuggestedField {...control} />
        : <TypedField {...control} />;
  }
}

/** Help and an error, as the kit shows them under a single control. */
export function Notes({ id, ...notes }: { id?: string; helperText?: string; error?: string }) {
  if (!notes.helperText && !notes.error) return null;
  return (
    <div className="card-notes" id={id}>
      <FormField {...notes} />
    </div>
  );
}

/** Short fields share a line where there is room. */
export function isNarrow({ kind, options, schema, suggestions }: Shape): boolean {
  if (suggestions.length) return suggestions.length > 4;
  if (kind === "choice") {
    return options.length > 5 || options.map((o) => o.label).join().length < 28;
  }
  if (kind === "scale") return schema.maximum! - schema.minimum! < 8;
  return /^(text|number|date|time|datetime-local|duration|boolean)$/.test(kind);
}

export function FieldGrid({ omit = {}, ...props }: FieldProps & { omit?: Fields }) {
  const { shape, draft, path, onChange } = props;
  const fields = shape.fields.filter(({ kind, key }) =>
    kind !== "const" && !Object.hasOwn(omit, key)
  );
  const pairs = (a: Shape, b?: Shape) =>
    b && isNarrow(a) && isNarrow(b) && (a.kind === "boolean") === (b.kind === "boolean") &&
    a.label.length < 32 && b.label.length < 32;
  const halves = new Set<Shape>();
  fields.forEach((field, at) => {
    if (!halves.has(field) && pairs(field, fields[at + 1])) halves.add(field).add(fields[at + 1]);
  });
  return (
    <div className="card-fields">
      {fields.map((field) => (
        <div key={field.key} data-half={halves.has(field) || undefined}>
          <Field
            {...props}
            shape={field}
            label={field.label}
            draft={own(draft.fields, field.key) ?? {}}
            path={pathTo(path, field.key)}
            onChange={(next) => onChange({ fields: { ...draft.fields, [field.key]: next } })}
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
      data-kind={props.shape.kind}
      data-invalid={problem && ""}
      aria-describedby={problem && id}
      ref={props.refocus.box}
    >
      <legend dir="auto">{props.label}</legend>
      <Notes helperText={props.shape.schema.description} />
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

function ObjectField(props: FieldProps & { label: string }) {
  const { shape, draft, onChange } = props;
  const refocus = useRefocus();
  const toggle = () => {
    refocus.after(draft.fields ? "removed" : "added");
    onChange(draft.fields ? {} : openDraft(shape));
  };
  return (
    <Group {...props} refocus={refocus}>
      {draft.fields && <FieldGrid {...props} />}
      {(folds(shape) || !draft.fields) && (
        <Button variant="outline" size="sm" onClick={toggle}>
          {draft.fields ? "Remove" : "Add"} {props.label.toLowerCase()}
        </Button>
      )}
    </Group>
  );
}

function ListField(props: FieldProps & { label: string }) {
  const { shape, path, problems, onChange } = props;
  const { items = [] } = props.draft;
  const { item } = shape;
  const refocus = useRefocus();
  const noun = item.schema.title ?? singular(props.label);
  const change = (how: "added" | "removed", items: Draft[]) => {
    refocus.after(how);
    onChange({ items });
  };
  return (
    <Group {...props} refocus={refocus}>
      {items.map((draft, at) => {
        const label = `${noun} ${at + 1}`;
        const entry = {
          ...props,
          shape: item,
          draft,
          label,
          path: pathTo(path, at),
          onChange: (next: Draft) => onChange({ items: items.with(at, { ...next, id: draft.id }) }),
        };
        return (
          <div
            className="card-entry"
            data-kind={item.kind}
            data-plain={/^(text|prose|number|date)$/.test(item.kind) && !item.suggestions.length ||
              undefined}
            key={draft.id}
          >
            {item.kind === "object"
              ? (
                <div role="group" aria-label={label}>
                  <FieldGrid {...entry} />
                  <Notes error={problems.get(entry.path)} />
                </div>
              )
              : <Field {...entry} />}
            <Button
              variant="ghost"
              size="sm"
              aria-label={`Remove ${label.toLowerCase()}`}
              onClick={() => change("removed", items.toSpliced(at, 1))}
            >
              ✕
            </Button>
          </div>
        );
      })}
      {items.length < (shape.schema.maxItems ?? Infinity) && (
        <Button
          variant="outline"
          size="sm"
          onClick={() => change("added", [...items, newItem(shape, items)])}
        >
          Add {noun.toLowerCase()}
        </Button>
      )}
    </Group>
  );
}

function UnionField({ control, ...props }: FieldProps & { control: ControlProps }) {
  const { shape, draft, onChange } = props;
  const { branch, items = [] } = draft;
  const chosen = branch === undefined ? undefined : shape.branches[branch];
  const inner = chosen && {
    ...props,
    shape: chosen,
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
        options={shape.branches.map(({ label }, value) => ({ label, value }))}
        draft={{ value: branch }}
        onChange={({ value }) => onChange(chooseBranch(shape, draft, value as number | undefined))}
      />
      {inner &&
        (grouped ? <FieldGrid key={branch} {...inner} /> : <Field key={branch} {...inner} />)}
    </div>
  );
}
