// A pad to sign or draw on with a pointer. A signature can also be typed, for a keyboard.

import { Button, Input } from "@ggui-ai/design";
import { useLayoutEffect, useRef } from "react";
import { mark, t } from "../../language/mod.ts";
import "./pad.css";

const WIDTH = 600;
const INK = "#16213e";
/** A picture that is too long for its field is tried again at these sizes. */
const SCALES = [1, 0.7, 0.5, 0.35, 0.25, 0.15];

interface PadProps {
  label: string;
  /** Whether it takes a signature, and not a drawing. */
  signs: boolean;
  media: string;
  maxLength: number;
  /** The picture, as a data URL. */
  url?: string;
  /** The name that the picture was made from, if one was typed. */
  name: string;
  onChange(url: string | undefined, name: string): void;
}

export default function Pad(props: PadProps) {
  const { label, signs, url, name, onChange } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const held = useRef<{ url?: string; pointer?: number; x: number; y: number }>({ x: 0, y: 0 });
  const pen = () => canvas.current!.getContext("2d")!;
  const wipe = () => pen().clearRect(0, 0, WIDTH, canvas.current!.height);
  const report = (isBlank: boolean, name = "") => {
    held.current.url = isBlank ? undefined : encoded(canvas.current!, props);
    onChange(held.current.url, name);
  };

  // The form has been emptied, or has a picture that was not drawn here.
  useLayoutEffect(() => {
    if (url === held.current.url) return;
    held.current.url = url;
    wipe();
    if (!url?.startsWith("data:image/")) return;
    const picture = Object.assign(new Image(), { src: url });
    picture.onload = () =>
      url === held.current.url && pen().drawImage(picture, 0, 0, WIDTH, canvas.current!.height);
  }, [url]);

  const drawTo = (event: PointerEvent, isStart = false) => {
    const box = canvas.current!.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top]
      .map((along) => along * WIDTH / box.width);
    const from = isStart ? { x: x - 0.1, y } : held.current;
    const ink = Object.assign(pen(), { strokeStyle: INK, lineWidth: 3, lineCap: "round" as const });
    ink.beginPath();
    ink.moveTo(from.x, from.y);
    ink.lineTo(x, y);
    ink.stroke();
    Object.assign(held.current, { x, y });
  };
  const start = (event: PointerEvent) => {
    // A locked form, or a card that is not live, has its controls disabled.
    const isLocked = canvas.current!.parentElement!.querySelector("button:disabled");
    if (event.button || isLocked || held.current.pointer !== undefined) return;
    canvas.current!.setPointerCapture(held.current.pointer = event.pointerId);
    if (name) wipe();
    drawTo(event, true);
  };
  const finish = ({ pointerId }: PointerEvent) => {
    if (pointerId !== held.current.pointer) return;
    held.current.pointer = undefined;
    report(false);
  };
  const write = (text: string) => {
    wipe();
    const font = 'italic 64px "Segoe Script", "Snell Roundhand", cursive';
    Object.assign(pen(), { font, fillStyle: INK, textAlign: "center" })
      .fillText(text.trim(), WIDTH / 2, 125, WIDTH - 40);
    report(!text.trim(), text);
  };

  return (
    <div class="ggui-pad" data-signs={signs || undefined}>
      <canvas
        ref={canvas}
        width={WIDTH}
        height={signs ? 200 : 360}
        role="img"
        aria-label={`${label}: ${url ? "drawn" : "empty"}`}
        onPointerDown={start}
        onPointerMove={(event) => event.pointerId === held.current.pointer && drawTo(event)}
        onLostPointerCapture={finish}
      />
      {!url && <span aria-hidden="true">{signs ? t("Sign here") : t("Draw here")}</span>}
      <Input
        size="sm"
        aria-label={t(
          signs ? mark("{name}: or type your name") : mark("{name}: or type a few words"),
          { name: label },
        )}
        placeholder={signs ? t("Or type your name") : t("Or type a few words")}
        value={name}
        onChange={write}
      />
      <Button
        variant="ghost"
        size="sm"
        aria-label={t("Clear {name}", { name: label })}
        onClick={() => write("")}
      >
        {t("Clear")}
      </Button>
    </div>
  );
}

/** Dark ink on white, whatever the theme, so that it can be read wherever it is shown. */
function encoded(drawn: HTMLCanvasElement, { media, maxLength }: PadProps): string {
  let url = "";
  for (const scale of SCALES) {
    const [width, height] = [drawn.width, drawn.height].map((side) => Math.round(side * scale));
    const paper = Object.assign(document.createElement("canvas"), { width, height });
    const ink = Object.assign(paper.getContext("2d")!, { fillStyle: "#fff" });
    ink.fillRect(0, 0, width, height);
    ink.drawImage(drawn, 0, 0, width, height);
    url = paper.toDataURL(media === "image/jpeg" ? media : "image/png");
    if (media === "image/svg+xml") {
      const size = `width="${width}" height="${height}"`;
      const svg =
        `<svg xmlns="http://www.w3.org/2000/svg" ${size}><image ${size} href="${url}"/></svg>`;
      url = `data:${media};base64,${btoa(svg)}`;
    }
    if (url.length <= maxLength) break;
  }
  return url;
}
