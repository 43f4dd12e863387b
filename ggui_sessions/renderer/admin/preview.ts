// Previews a component in the admin. Its actions and errors are listed under it, and reach no agent.

import { CardFrame } from "../page/frame.ts";
import { jsonText, parseJson } from "../wire/json.ts";
import type { FromCard } from "../wire/port.ts";

export function drawPreview(section: HTMLElement, src: string): void {
  const view = parseJson(document.getElementById("ggui-preview-view")!.textContent!);
  const frame = new CardFrame(section.querySelector("div")!, {
    src,
    title: () => "Preview",
    view,
    onCardMessage,
  });

  function onCardMessage(message: FromCard): void {
    if (message.type === "error") {
      const { line, message: text } = message.error;
      log(`It threw${line ? ` on line ${line}` : ""}: ${text}`, "ggui-thrown");
    }
    if (message.type !== "action") return;
    const { actionId, name, data } = message;
    log(`${name} ${jsonText(data)}`);
    frame.tell({ type: "delivery", delivery: { actionId, name, data, status: "previewed" } });
  }

  function log(textContent: string, className = ""): void {
    const entry = Object.assign(document.createElement("div"), { textContent, className });
    section.querySelector("pre")!.prepend(entry);
  }
}
