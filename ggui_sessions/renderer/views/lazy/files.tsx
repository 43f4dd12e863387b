// A field that uploads files, and a file to download. Both load `views/file/main` when first drawn.

import { type ReactNode, useContext, useLayoutEffect, useState } from "react";
import { type FileReference, isFileReference, type Picked } from "../../files/channel.ts";
import { Files } from "../../files/context.ts";
import { FormField } from "../../kit/field.tsx";
import { useId } from "../../kit/id.ts";
import { t } from "../../language/mod.ts";
import type * as files from "../file/main.ts";
import type { PickerProps } from "../file/picker.tsx";
import { useScript } from "./scripts.ts";

interface Labelled {
  label: ReactNode;
  helperText?: ReactNode;
  error?: ReactNode;
  required?: boolean;
}

type UploadFieldProps =
  & Labelled
  & Pick<PickerProps, "wanted" | "most" | "picked" | "onChange" | "locked">;

export function UploadField({ label, helperText, required, error, ...picker }: UploadFieldProps) {
  const id = useId();
  const { channel, isLive } = useContext(Files);
  const { exports, failed } = useScript<typeof files>("file");
  const [refusal, onRefusal] = useState<string>();
  const locked = picker.locked || !isLive;
  return (
    <FormField {...{ id, label, helperText, required }} error={refusal ?? error}>
      {exports
        ? (
          <exports.Picker
            {...{ ...picker, id, channel, locked, onRefusal }}
            isInvalid={!!(refusal ?? error)}
          />
        )
        : <div role="status">{failed ? t("Waiting for the server…") : t("Loading…")}</div>}
    </FormField>
  );
}

export interface FilePickerProps extends Labelled {
  /** The action whose schema has the field with `format: "file"`. */
  action: string;
  accept?: string;
  maxBytes?: number;
  multiple?: boolean;
  disabled?: boolean;
  /** The stored files. The list is empty while any file is still on its way. */
  onChange(files: FileReference[]): void;
}

export function FilePicker(props: FilePickerProps) {
  const { action, accept, maxBytes, multiple, disabled, onChange, ...labelled } = props;
  const [picked, setPicked] = useState<Picked[]>([]);
  const references = picked.map(({ reference }) => reference);
  const stored = references.every(isFileReference) ? references : [];
  useLayoutEffect(() => void onChange?.(stored), [stored.map(({ fileId }) => fileId).join()]);
  return (
    <UploadField
      {...labelled}
      wanted={{ action, accept, maxBytes }}
      most={multiple ? Infinity : 1}
      locked={disabled}
      picked={picked}
      onChange={setPicked}
    />
  );
}

export function FileDownload({ file }: { file?: FileReference | null }) {
  const { channel } = useContext(Files);
  const { exports } = useScript<typeof files>("file");
  if (!isFileReference(file)) return null;
  return exports ? <exports.Download {...{ channel, file }} /> : <bdi>{file.name}</bdi>;
}
