// Shows a stored file with a button that saves it, and a preview if it is a picture.

import { Button } from "@ggui-ai/design";
import { useEffect, useRef, useState } from "react";
import type { FileChannel, FileReference } from "../../files/channel.ts";
import { t } from "../../language/mod.ts";
import { fromServer } from "../../language/server.ts";
import { pause } from "../../live/waiting.ts";
import { describeSize } from "./sizes.ts";

/** A browser draws these and runs nothing in them, which is not true of SVG. */
const PICTURE = /^image\/(png|jpeg|gif|webp|avif)$/;
const MAX_PREVIEW_BYTES = 20_000_000;
const MAX_PREVIEW_PIXELS = 1200;
const RETRY_MS = 3000;

export interface DownloadProps {
  channel: FileChannel;
  file: FileReference;
}

export function Download({ channel, file }: DownloadProps) {
  const { fileId, name, mediaType, size } = file;
  const [isSaving, setSaving] = useState(false);
  const [failure, setFailure] = useState<string>();
  const save = async () => {
    if (isSaving) return;
    setSaving(true);
    setFailure((await channel({ type: "save", fileId, name, mediaType, size })).failure?.message);
    setSaving(false);
  };
  return (
    <div class="ggui-download" data-ggui-reading>
      {PICTURE.test(mediaType) && size <= MAX_PREVIEW_BYTES && (
        <Preview key={fileId} {...{ channel, file }} />
      )}
      <div class="ggui-file" data-failed={failure && ""}>
        <div>
          <bdi>{name}</bdi>
          <small>
            {describeSize(size)}
            <span role="status">{failure && ` · ${fromServer(failure)}`}</span>
          </small>
        </div>
        <Button
          variant="outline"
          size="sm"
          aria-label={t("Download {name}", { name })}
          aria-busy={isSaving}
          onClick={save}
        >
          {t("Download")}
        </Button>
      </div>
    </div>
  );
}

/** It is drawn on a canvas, which no content security policy of a page or a chat host forbids. */
function Preview({ channel, file: { fileId, name } }: DownloadProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [state, setState] = useState<"loading" | "drawn" | "failed">("loading");
  useEffect(() => {
    const shown = new AbortController();
    const draw = async (): Promise<void> => {
      const { blob, failure } = await channel({ type: "read", fileId });
      if (failure?.mayPass) await pause(RETRY_MS, shown.signal);
      if (shown.signal.aborted) return;
      if (failure?.mayPass) return draw();
      const picture = await createImageBitmap(blob!);
      const scale = Math.min(1, MAX_PREVIEW_PIXELS / Math.max(picture.width, picture.height));
      const width = canvas.current!.width = Math.ceil(picture.width * scale);
      const height = canvas.current!.height = Math.ceil(picture.height * scale);
      canvas.current!.getContext("2d")!.drawImage(picture, 0, 0, width, height);
      picture.close();
      setState("drawn");
    };
    const observer = new IntersectionObserver((sightings) => {
      if (!sightings.at(-1)!.isIntersecting) return;
      observer.disconnect();
      draw().catch(() => setState("failed"));
    });
    observer.observe(canvas.current!);
    return () => {
      observer.disconnect();
      shown.abort();
    };
  }, []);
  if (state === "failed") return null;
  return <canvas ref={canvas} role="img" aria-label={name} aria-busy={state === "loading"} />;
}
