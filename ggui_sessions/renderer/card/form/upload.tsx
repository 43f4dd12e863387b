// The form control for a field with `format: "file"`, whose files are uploaded before it is sent.

import { createContext, useContext, useEffect, useState } from "react";
import type { Picked, Wanted } from "../../files/channel.ts";
import { t } from "../../language/mod.ts";
import { UploadField } from "../../views/lazy/files.tsx";
import type { Draft } from "../schema/draft.ts";
import { DrawnField } from "./drawn.tsx";
import type { ControlProps } from "./field.tsx";

const NONE: Picked[] = [];
/** A signature is uploaded once the pen has rested this long, and not after each stroke. */
const REST_MS = 1000;

/** What a form tells its file fields. An edit made `byItself` does not call off a waiting send. */
export const Uploading = createContext<{ asker?: Wanted; byItself(edit: () => void): void }>({
  byItself: (edit) => edit(),
});

export function UploadControl(props: ControlProps) {
  return props.node.isDrawn && !props.locked ? <DrawnUpload {...props} /> : <Upload {...props} />;
}

/** What is drawn becomes the field's file. A file can still be chosen in its place. */
function DrawnUpload({ helperText, error, ...props }: ControlProps) {
  const { node, draft, onChange } = props;
  const [rested, setRested] = useState(draft.value);
  useEffect(() => {
    const timer = setTimeout(setRested, REST_MS, draft.value);
    return () => clearTimeout(timer);
  }, [draft.value]);
  const draw = ({ value, text }: Draft) => {
    if (!value) return onChange({});
    const bytes = Uint8Array.from(atob(`${value}`.split(",")[1]), (one) => one.charCodeAt(0));
    const file = new File([bytes], `${node.key}.png`, { type: "image/png" });
    onChange({ value, text, files: [{ key: `${Math.random()}`, file }] });
  };
  const isDrawing = ({ files }: Draft) =>
    files?.length === 1 && files[0].key === draft.files?.[0]?.key;
  return (
    <div className="card-union">
      <DrawnField {...props} helperText={helperText} onChange={draw} />
      <Upload
        {...props}
        label={t("{name} (file)", { name: props.label })}
        error={error}
        required={false}
        draft={draft.value && rested !== draft.value ? {} : draft}
        onChange={(next) => onChange(isDrawing(next) ? { ...draft, ...next } : next)}
      />
    </div>
  );
}

function Upload({ node, draft, onChange, live: _live, ...field }: ControlProps) {
  const { asker, byItself } = useContext(Uploading);
  const isList = node.schema.type === "array";
  const { accept, maxBytes } = { ...node.schema, ...isList && node.item.schema } as Wanted;
  return (
    <UploadField
      {...field}
      required={field.required && (!isList || !!node.schema.minItems)}
      wanted={{ ...asker, accept: accept && String(accept), maxBytes }}
      most={isList ? node.schema.maxItems ?? Infinity : 1}
      picked={draft.files ?? NONE}
      onChange={(files, isProgress) =>
        isProgress ? byItself(() => onChange({ files })) : onChange({ files })}
    />
  );
}
