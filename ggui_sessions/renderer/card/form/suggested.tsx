// The form control for a value that is picked from suggestions, or typed after choosing "Other".

import { same } from "../schema/json.ts";
import { textOf } from "../schema/typed.ts";
import { Choice } from "./choices.tsx";
import type { ControlProps } from "./field.tsx";
import { TypedField } from "./typed.tsx";

const OTHER = { value: { other: true }, label: "Other…" };

export function SuggestedField(props: ControlProps) {
  const { node, draft, onChange, label, error } = props;
  const typing = draft.text !== undefined &&
    !node.suggestions.some(({ value }) => same(value, draft.value));
  const pick = (value: unknown) => {
    if (value === OTHER.value) onChange({ text: "" });
    else onChange(value === undefined ? {} : { value, text: textOf(node, value) });
  };
  return (
    <div className="card-union">
      <Choice
        {...props}
        error={typing ? undefined : error}
        options={[...node.suggestions, OTHER]}
        draft={typing ? OTHER : draft}
        onChange={({ value }) => pick(value)}
      />
      {typing && <TypedField {...props} label={`${label} ID`} helperText={undefined} />}
    </div>
  );
}
