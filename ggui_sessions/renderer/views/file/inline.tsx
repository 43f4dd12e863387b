// Picks a small file and reads it, to be sent inside the action.

import { Button } from "@ggui-ai/design";
import { useRef } from "react";
import { t, tn } from "../../language/mod.ts";
import type { ControlProps } from "../../card/form/field.tsx";

/** Base64 adds a third, and an action holds 512 KiB by default. */
const MAX_BYTES = 360_000;

interface InlineProps extends ControlProps {
  id: string;
  bare: boolean;
  onRefusal(text?: string): void;
}

export function InlineFile(props: InlineProps) {
  const { node: { schema }, draft, onChange, locked, error, id, bare, onRefusal } = props;
  const input = useRef<HTMLInputElement>(null);
  const limit = Math.min(MAX_BYTES, (schema.maxLength ?? Infinity) * 0.75);
  const size = (bytes: number) =>
    bytes < 1000
      ? tn("{count} byte", "{count} bytes", Math.floor(bytes))
      : `${Math.round(bytes / 1000)} kB`;
  const media = String(schema.contentMediaType ?? "");

  const choose = () => {
    const [file] = input.current!.files!;
    if (!file) return;
    onRefusal(undefined);
    const reader = new FileReader();
    reader.onerror = () => onRefusal(t("{name} could not be read.", { name: file.name }));
    reader.onload = () => {
      const url = reader.result as string;
      onChange({ value: bare ? url.slice(url.indexOf(",") + 1) : url, text: file.name });
    };
    if (file.size <= limit) reader.readAsDataURL(file);
    else {
      const values = { name: file.name, size: size(file.size), limit: size(limit) };
      onRefusal(t("{name} is {size}. Choose a file of up to {limit}.", values));
    }
    input.current!.value = "";
  };
  const remove = () => {
    onChange({});
    input.current!.focus();
  };

  const isChosen = draft.value !== undefined;
  const held = draft.value === draft.text ? t("A file is attached") : draft.text;
  return (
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
  );
}
