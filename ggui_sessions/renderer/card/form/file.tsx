// The form control for a small file, which is sent inside the action as a data URL or as base64.

import { Button, FormField } from "@ggui-ai/design";
import type { Schema } from "@ggui-ai/wire";
import { useRef, useState } from "react";
import { useId } from "../../kit/id.ts";
import { t, tn } from "../../language/mod.ts";
import type { ControlProps } from "./field.tsx";

/** Base64 adds a third, and an action holds 512 KiB by default. */
const MAX_BYTES = 360_000;

export function isBareBase64({ format, contentEncoding, pattern = "" }: Schema): boolean {
  return format === "byte" ||
    contentEncoding === "base64" && format !== "data-url" && !/data:/.test(pattern);
}

export function FileField(props: ControlProps) {
  const { node: { schema }, draft, onChange, label, required, locked } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState<string>();
  const bare = isBareBase64(schema);
  const limit = Math.min(MAX_BYTES, (schema.maxLength ?? Infinity) * 0.75);
  const size = (bytes: number) =>
    bytes < 1000
      ? tn("{count} byte", "{count} bytes", Math.floor(bytes))
      : `${Math.round(bytes / 1000)} kB`;
  const media = String(schema.contentMediaType ?? "");

  const choose = () => {
    const [file] = input.current!.files!;
    if (!file) return;
    setRefusal(undefined);
    const reader = new FileReader();
    reader.onerror = () => setRefusal(t("{name} could not be read.", { name: file.name }));
    reader.onload = () => {
      const url = reader.result as string;
      onChange({ value: bare ? url.slice(url.indexOf(",") + 1) : url, text: file.name });
    };
    if (file.size <= limit) reader.readAsDataURL(file);
    else {
      const values = { name: file.name, size: size(file.size), limit: size(limit) };
      setRefusal(t("{name} is {size}. Choose a file of up to {limit}.", values));
    }
    input.current!.value = "";
  };
  const remove = () => {
    onChange({});
    input.current!.focus();
  };

  const error = refusal ?? props.error;
  const isChosen = draft.value !== undefined;
  const held = draft.value === draft.text ? t("A file is attached") : draft.text;
  return (
    <FormField {...{ id, label, required, error }} helperText={props.helperText}>
      <div className="card-file">
        <input
          type="file"
          id={id}
          ref={input}
          disabled={locked}
          accept={media.includes("octet-stream") ? undefined : media}
          aria-invalid={!!error}
          aria-describedby={`${id}-held`}
          onChange={choose}
        />
        <bdi id={`${id}-held`}>
          {isChosen
            ? held
            : locked
            ? t("None")
            : t("Choose a file of up to {limit}", { limit: size(limit) })}
        </bdi>
        {isChosen && !locked && (
          <Button
            variant="ghost"
            size="sm"
            aria-label={t("Remove {name}", { name: held })}
            onClick={remove}
          >
            ✕
          </Button>
        )}
      </div>
    </FormField>
  );
}
