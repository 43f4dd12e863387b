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
  // An id is picked by its row's name, so the person must be told that a name will not do here.
  const typedLabel = /(^|_)id$|Id$|ID$/.test(node.key) ? `${label} ID` : `${label} (other)`;
  return (
    <div className="card-union">
      <Choice
        {...props}
        error={typing ? undefined : error}
        options={[...node.suggestions, OTHER]}
        draft={typing ? OTHER : draft}
        onChange={({ value }) => pick(value)}
      />
      {typing && <TypedField {...props} label={typedLabel} helperText={undefined} />}
    </div>
  );
}
