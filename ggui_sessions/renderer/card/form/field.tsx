// The control for one shape.

import { Checkbox, FormField, Input } from "@ggui-ai/design";
import { blankOf } from "../schema/blanks.ts";
import { type Draft, edited } from "../schema/draft.ts";
import type { Fields } from "../schema/json.ts";
import { isLocked, type Problems } from "../schema/reading.ts";
import type { Shape } from "../schema/shape.ts";
import { BlankChoices } from "./blank.tsx";
import { Choice, Choices, Scale } from "./choices.tsx";
import { FileField } from "./file.tsx";
import { ListField, ObjectField, UnionField } from "./groups.tsx";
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
  /** The fields inside it that are sent without being asked for, by dotted path. */
  fixed?: Fields;
  /** It is shown and sent, but cannot be changed. */
  locked?: boolean;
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
  locked?: boolean;
}

export function Field(given: FieldProps) {
  const { shape, draft } = given;
  const props = {
    ...given,
    locked: given.locked || isLocked(shape, draft),
    onChange: (next: Draft) => given.onChange(edited(shape, draft, next)),
  };
  return (
    <div className="card-field">
      <Control {...props} />
      {!props.live && !props.locked && <BlankChoices {...props} />}
    </div>
  );
}

function Control(props: FieldProps) {
  const { shape, draft, onChange, live, locked, label = shape.label } = props;
  const control: ControlProps = {
    shape,
    draft,
    onChange,
    label,
    live,
    locked,
    helperText: shape.schema.description,
    error: props.problems.get(props.path),
    required: shape.required && !shape.nullable && shape.schema.minLength !== 0 && !live && !locked,
  };
  switch (shape.kind) {
    case "const":
      return shape.required ? null : (
        <Input
          label={label}
          helperText={control.helperText}
          value={shape.options[0].label}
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
          indeterminate={draft.value === undefined && blankOf(shape, draft) === "null"}
          disabled={locked}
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
      return shape.suggestions.length && !locked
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
  return /^(const|text|number|date|time|datetime-local|duration|boolean)$/.test(kind);
}
