// Takes files that are picked, dropped or pasted, uploads them, and lists how far each has come.

import { Button } from "@ggui-ai/design";
import { useLayoutEffect, useRef, useState } from "react";
import type { FileChannel, Picked, Wanted } from "../../files/channel.ts";
import { mark, rich, t } from "../../language/mod.ts";
import { describeSize } from "./sizes.ts";
import { Upload } from "./upload.ts";

export interface PickerProps {
  id: string;
  channel: FileChannel;
  wanted: Wanted;
  /** How many files it takes. With 1, a new file replaces the old. */
  most: number;
  picked: Picked[];
  /** `isProgress` marks a change that an upload made by going well. */
  onChange(picked: Picked[], isProgress?: boolean): void;
  /** Why some files were not taken. */
  onRefusal(message?: string): void;
  isInvalid: boolean;
  locked?: boolean;
}

/** By key. An upload goes on while its form is closed, or at another step. */
const uploads = new Map<string, Upload>();

export function Picker(props: PickerProps) {
  const { id, channel, wanted, most, picked, onChange, onRefusal, locked } = props;
  const input = useRef<HTMLInputElement>(null);
  const refusals = useRef<string[]>([]);
  const [, redraw] = useState({});
  const [isOver, setOver] = useState(false);

  const refuse = (message: string) => {
    refusals.current.push(message);
    onRefusal(refusals.current.slice(0, 5).join(" "));
  };
  const forget = ({ key }: Picked) => {
    uploads.get(key)?.cancel();
    uploads.delete(key);
  };

  const take = (files: File[]) => {
    if (locked || !files.length) return;
    refusals.current = [];
    onRefusal(undefined);
    const room = most === 1 ? 1 : most - picked.length;
    if (files.length > room) {
      return refuse(
        most === 1
          ? t("Choose only one file.")
          : t("Choose at most {count} files in all.", { count: most }),
      );
    }
    onChange([...picked, ...files.map((file) => ({ key: `${Math.random()}`, file }))]);
  };

  useLayoutEffect(() => {
    for (const { key, file, fileId, reference } of picked) {
      if (!file || reference) continue;
      if (!uploads.has(key)) uploads.set(key, new Upload(channel, file, wanted, fileId));
      const upload = uploads.get(key)!;
      upload.changed = () => redraw({});
      if (locked) upload.stop();
      else if (!upload.failure) upload.run();
    }
  }, [picked, locked]);

  // What the uploads have learned goes into the form's draft.
  useLayoutEffect(() => {
    if (locked) return;
    const latest = picked.map(withNews);
    const refused = latest.filter(({ hasFailed, fileId }) => hasFailed && !fileId);
    // The old file stays until the server has agreed to take the new one.
    const newest = most === 1 ? latest.findLastIndex(({ fileId }) => fileId) : 0;
    const dropped = [...refused, ...latest.slice(0, Math.max(newest, 0))];
    if (!dropped.length && latest.every((one, at) => one === picked[at])) return;
    for (const { key } of refused) if (uploads.has(key)) refuse(uploads.get(key)!.failure!);
    dropped.forEach(forget);
    const isProgress = !latest.some(({ hasFailed }) => hasFailed);
    onChange(latest.filter((one) => !dropped.includes(one)), isProgress);
  });

  useLayoutEffect(() => {
    const paste = (event: ClipboardEvent) => {
      const { files = [], types = [] } = event.clipboardData ?? {};
      // A spreadsheet copies cells as both a text and a picture. In a text field, the text is meant.
      const isTyping = (event.target as Element).matches?.("textarea, input:not([type=file])");
      if (!files.length || isTyping && types.includes("text/html")) return;
      if (pasteTarget() !== input.current) return;
      event.preventDefault();
      take([...files]);
    };
    // A file that is dropped beside the field would open in place of the card.
    const miss = (event: DragEvent) => {
      const isFileInput = (event.target as Element).matches?.("input[type=file]");
      if (!isFileInput && event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    const listening = new AbortController();
    addEventListener("paste", paste, listening);
    addEventListener("dragover", miss, listening);
    addEventListener("drop", miss, listening);
    return () => listening.abort();
  });

  const remove = (one: Picked) => {
    forget(one);
    onRefusal(undefined);
    onChange(picked.filter((other) => other !== one));
    input.current!.focus();
  };
  const limits = [
    wanted.accept && <bdi key="accept" dir="ltr">{wanted.accept.replaceAll(",", ", ")}</bdi>,
    wanted.maxBytes !== undefined && t("up to {limit}", { limit: describeSize(wanted.maxBytes) }),
  ].filter(Boolean).flatMap((limit, at) => at ? [" · ", limit] : [limit]);
  const choose = most > 1
    ? t("Choose files")
    : picked.length
    ? t("Choose another file")
    : t("Choose a file");
  const how = most > 1
    ? mark("{choose}, or drop or paste them")
    : mark("{choose}, or drop or paste it");
  return (
    <div
      class="ggui-picker"
      onDragOver={(event) => {
        event.preventDefault();
        setOver(!locked);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take([...event.dataTransfer!.files]);
      }}
    >
      <div class="ggui-picker-zone" data-over={isOver || undefined} hidden={locked && !!picked[0]}>
        <input
          type="file"
          id={id}
          ref={input}
          accept={wanted.accept}
          multiple={most > 1}
          disabled={locked}
          aria-invalid={props.isInvalid}
          aria-describedby={`${id}-how ${id}-help ${id}-error`}
          onChange={({ currentTarget }) => {
            take([...currentTarget.files!]);
            currentTarget.value = "";
          }}
        />
        <span id={`${id}-how`}>
          {locked ? t("No file") : rich(how, { choose: <b>{choose}</b> })}
          {!locked && limits.length > 0 && <small>{limits}</small>}
        </span>
      </div>
      {picked.length > 0 && (
        <ul>
          {picked.map((one) => (
            <Row
              key={one.key}
              picked={one}
              locked={locked}
              onRemove={() => remove(one)}
            />
          ))}
        </ul>
      )}
    </div>
  );
}

function withNews(picked: Picked): Picked {
  const upload = uploads.get(picked.key);
  if (!upload || picked.reference) return picked;
  const { fileId, reference, failure } = upload;
  const isSame = fileId === picked.fileId && !reference && !failure === !picked.hasFailed;
  return isSame ? picked : { ...picked, fileId, reference, hasFailed: !!failure };
}

/** The picker that has the focus, or else the first in the form or the card that has it. */
function pasteTarget(): Element | null {
  const focused = document.activeElement!;
  const around = focused.closest(".ggui-picker") ?? focused.closest(".card-form") ?? document;
  return around.querySelector(".ggui-picker input:enabled");
}

function Row({ picked, locked, onRemove }: { picked: Picked; locked?: boolean; onRemove(): void }) {
  const { key, file, reference } = picked;
  const { name, size } = reference ?? file!;
  const upload = uploads.get(key);
  const { sent = 0, failure, isWaiting } = upload ?? {};
  const isMoving = !reference && !locked && !failure;
  const state = reference ? t("Uploaded") : locked ? t("Not uploaded") : failure ??
    (isWaiting ? t("Waiting for the server. It will go on by itself.") : t("Uploading"));
  return (
    <li class="ggui-file" data-failed={!reference && failure ? "" : undefined}>
      <div>
        <bdi>{name}</bdi>
        <small>
          {isMoving
            ? t("{part} of {total}", { part: describeSize(sent), total: describeSize(size) })
            : describeSize(size)} · <span role="status">{state}</span>
        </small>
        {isMoving && (
          <progress value={sent} max={size || 1} aria-label={t("Upload of {name}", { name })} />
        )}
      </div>
      {!locked && failure && (
        <Button variant="outline" size="sm" onClick={() => upload!.run()}>{t("Try again")}</Button>
      )}
      {!locked && (
        <Button
          variant="ghost"
          size="sm"
          aria-label={isMoving ? t("Cancel {name}", { name }) : t("Remove {name}", { name })}
          onClick={onRemove}
        >
          ✕
        </Button>
      )}
    </li>
  );
}
