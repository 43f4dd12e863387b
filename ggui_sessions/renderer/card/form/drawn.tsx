// The form control for a signature or a small drawing. If its pad cannot load, a file can be chosen.

import { useId } from "../../kit/id.ts";
import { useScript } from "../../views/lazy/scripts.ts";
import type * as pad from "../../views/pad/main.tsx";
import { type ControlProps, Notes } from "./field.tsx";
import { FileField, isBareBase64 } from "./file.tsx";

export function DrawnField(props: ControlProps) {
  const { node: { schema }, draft, onChange, label, required, locked, error } = props;
  const id = useId();
  const { exports, failed } = useScript<typeof pad>("pad");
  if (failed) return props.node.kind === "file" && <FileField {...props} />;
  const asked = props.node.kind === "file" && schema.contentMediaType;
  const media = /^image\/(jpeg|svg\+xml)$/.exec(`${asked}`)?.[0] ?? "image/png";
  const head = isBareBase64(schema) ? `data:${media};base64,` : "";
  // Its description is about the encoding, which is of no use to the person.
  const helperText = /data.?ur[li]|base.?64/i.test(props.helperText ?? "") ? "" : props.helperText;
  return (
    <fieldset
      className="card-choice card-drawn"
      disabled={locked}
      aria-describedby={error || helperText ? id : undefined}
      data-invalid={error && ""}
    >
      <legend dir="auto" data-required={required || undefined}>{label}</legend>
      {exports && (
        <exports.default
          {...{ label, media }}
          signs={schema["x-control"] === "signature"}
          maxLength={(schema.maxLength ?? Infinity) + head.length}
          url={draft.value === undefined ? undefined : `${head}${draft.value}`}
          name={draft.text === draft.value ? "" : draft.text ?? ""}
          onChange={(url, text) => onChange(url ? { value: url.slice(head.length), text } : {})}
        />
      )}
      <Notes {...{ id, error, helperText }} />
    </fieldset>
  );
}
