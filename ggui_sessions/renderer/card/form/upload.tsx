// The form control for a field with `format: "file"`, whose files are uploaded before it is sent.

import { createContext, useContext } from "react";
import type { Picked, Wanted } from "../../files/channel.ts";
import { UploadField } from "../../views/lazy/files.tsx";
import type { ControlProps } from "./field.tsx";

const NONE: Picked[] = [];

/** What a form tells its file fields. An edit made `byItself` does not call off a waiting send. */
export const Uploading = createContext<{ asker?: Wanted; byItself(edit: () => void): void }>({
  byItself: (edit) => edit(),
});

export function UploadControl({ node, draft, onChange, live: _live, ...field }: ControlProps) {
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
