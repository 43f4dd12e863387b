// Draws one field of a form, with the control that suits its schema.

import { Checkbox, FormField, Input } from "@ggui-ai/design";
import { createContext, useContext } from "react";
import { blankOf } from "../schema/blanks.ts";
import { type Draft, edited } from "../schema/draft.ts";
import type { Fields } from "../schema/json.ts";
import { isLocked, type Problems } from "../schema/reading.ts";
import type { SchemaNode } from "../schema/schema-node.ts";
import { EmptyOrNullButtons } from "./blank.tsx";
import { Choice, Choices, Scale } from "./choices.tsx";
import { ColorField } from "./color.tsx";
import { CounterField } from "./counter.tsx";
import { DrawnField } from "./drawn.tsx";
import { FileField } from "./file.tsx";
import { ListField, ObjectField, UnionField } from "./groups.tsx";
import { OrderField } from "./order.tsx";
import { OfferingField, SuggestedField } from "./suggested.tsx";
import { TypedField } from "./typed.tsx";
import { UploadControl } from "./upload.tsx";

export interface FieldProps {
  node: SchemaNode;
  draft: Draft;
  path: string;
  problems: Problems;
  onChange(draft: Draft): void;
  label?: string;
  /** The field edits a context slot, which is synced as it changes, so nothing is required. */
  live?: boolean;
  /** The fields inside it that are sent without being asked for, by dotted path. */
  fixed?: Fields;
  /** It is shown and sent, but cannot be changed. */
  locked?: boolean;
}

/** What every single control is given. */
export interface ControlProps {
  node: SchemaNode;
  draft: Draft;
  onChange(draft: Draft): void;
  label: string;
  helperText?: string;
  error?: string;
  required: boolean;
  live?: boolean;
  locked?: boolean;
}

export function Field(given: FieldProps) {
  const { node, draft } = given;
  const props = {
    ...given,
    locked: given.locked || isLocked(node, draft),
    onChange: (next: Draft) => given.onChange(edited(node, draft, next)),
  };
  return (
    <div className="card-field">
      <Control {...props} />
      {!props.live && !props.locked && <EmptyOrNullButtons {...props} />}
    </div>
  );
}

/** Lets a card draw a form's list on the rows of the prop that its `x-rows` names. */
export const EntriesDrawer = createContext<typeof ListField | undefined>(undefined);

function Control(props: FieldProps) {
  const OnRows = useContext(EntriesDrawer);
  const { node, draft, onChange, live, locked, label = node.label } = props;
  const control: ControlProps = {
    node,
    draft,
    onChange,
    label,
    live,
    locked,
    helperText: node.schema.description,
    error: props.problems.get(props.path),
    required: node.required && !node.nullable && node.schema.minLength !== 0 && !live && !locked,
  };
  switch (node.kind) {
    case "const":
      return node.required ? null : (
        <Input
          label={label}
          helperText={control.helperText}
          value={node.options[0].label}
          readOnly
        />
      );
    case "boolean":
      return (
        <Checkbox
          label={label}
          description={control.helperText}
          error={control.error}
          checked={draft.value === true}
          indeterminate={draft.value === undefined && blankOf(node, draft) === "null"}
          disabled={locked}
          onChange={(value) => onChange({ value })}
        />
      );
    case "choice":
      return <Choice {...control} options={node.options} />;
    case "choices":
      return <Choices {...control} />;
    case "scale":
      return <Scale {...control} />;
    case "file":
      return node.isDrawn ? <DrawnField {...control} /> : <FileField {...control} />;
    case "upload":
      return <UploadControl {...control} />;
    case "object":
    case "list": {
      const isOrder = node.isOrdered && node.isTuple && node.fields.length > 0;
      const Plain = isOrder ? OrderField : node.kind === "list" ? ListField : ObjectField;
      const Group = Plain !== ObjectField && "x-rows" in node.schema && OnRows || Plain;
      return <Group {...props} label={label} />;
    }
    case "union":
      return <UnionField {...props} control={control} />;
    default:
      if (node.suggestions.length && !locked) return <SuggestedField {...control} />;
      if (node.isCounter && !locked) return <CounterField {...control} />;
      if (node.isColor && node.kind === "text") return <ColorField {...control} />;
      return "x-suggested" in node.schema && !locked
        ? <OfferingField {...control} />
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

/** Whether the control is short enough to share a line with another. */
export function isNarrow({ kind, options, schema, suggestions, isMenu }: SchemaNode): boolean {
  if (suggestions.length) return suggestions.length > 4;
  if (kind === "choice") {
    return isMenu || options.map((o) => o.label).join().length < 28;
  }
  if (kind === "scale") return schema.maximum! - schema.minimum! < 8;
  return /^(const|text|number|date|time|datetime-local|duration|boolean)$/.test(kind);
}
