// The form controls for a value that can be either picked from suggestions or typed.

import { Button, Select } from "@ggui-ai/design";
import { mark, t } from "../../language/mod.ts";
import { same } from "../schema/json.ts";
import { textOf } from "../schema/typed.ts";
import { Choice } from "./choices.tsx";
import type { ControlProps } from "./field.tsx";
import { TypedField } from "./typed.tsx";

const OTHER = { value: { other: true }, label: mark("Other…") };

/** For suggestions that are likely to be right. A value is typed after choosing "Other". */
export function SuggestedField(props: ControlProps) {
  const { node, draft, onChange, label, error } = props;
  if (node.schema["x-control"] === "textarea") return <SuggestedTexts {...props} />;
  const typing = draft.text !== undefined &&
    !node.suggestions.some(({ value }) => same(value, draft.value));
  const pick = (value: unknown) => {
    if (value === OTHER.value) onChange({ text: "" });
    else onChange(value === undefined ? {} : { value, text: textOf(node, value) });
  };
  const typedLabel = node.schema["x-other"] as string ?? t("{name} (other)", { name: label });
  return (
    <div className="card-union">
      <Choice
        {...props}
        error={typing ? undefined : error}
        options={[...node.suggestions, { ...OTHER, label: t(OTHER.label) }]}
        draft={typing ? OTHER : draft}
        onChange={({ value }) => pick(value)}
      />
      {typing && <OfferingField {...props} label={typedLabel} helperText={undefined} />}
    </div>
  );
}

/** A message is mostly written afresh, so its box stays open, and a suggestion fills it. */
function SuggestedTexts(props: ControlProps) {
  const use = (text: string, button: Element) => {
    props.onChange({ text });
    button.closest(".card-offering")!.querySelector("textarea")?.focus();
  };
  return (
    <div className="card-offering">
      <div className="card-buttons card-replies">
        {props.node.suggestions.map(({ value }) => (
          <Button
            key={`${value}`}
            size="sm"
            variant="outline"
            onClick={(event) => use(`${value}`, event.currentTarget)}
          >
            <bdi>{`${value}`}</bdi>
          </Button>
        ))}
      </div>
      <TypedField {...props} />
    </div>
  );
}

/** For `x-suggested`, which is a looser offer: a box to type in, and a menu that fills it. */
export function OfferingField(props: ControlProps) {
  const { node, draft, onChange, label } = props;
  // After "Other", the choices that were just passed over are not offered again.
  const options = node.schema["x-control"] === "choice" ? [] : node.offers;
  const at = options.findIndex(({ value }) => textOf(node, value) === draft.text);
  const pick = (index: string) => {
    const value = index && options[Number(index)].value;
    onChange(index ? { value, text: textOf(node, value) } : { text: "" });
  };
  return (
    <div className="card-offering">
      <TypedField {...props} />
      {options.length > 0 && (
        <Select
          size="sm"
          aria-label={t("Pick {name}", { name: label })}
          placeholder={t("Or pick from this card…")}
          options={options.map(({ label }, index) => ({ label, value: `${index}` }))}
          value={at < 0 ? "" : `${at}`}
          onChange={pick}
        />
      )}
    </div>
  );
}
