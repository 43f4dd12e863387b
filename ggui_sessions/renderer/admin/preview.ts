// Previews a component in the admin. Its actions are only listed under it, and reach no agent.

import { CardFrame } from "../page/frame.ts";
import { jsonText, parseJson } from "../wire/json.ts";
import type { FromCard } from "../wire/port.ts";

export function drawPreview(section: HTMLElement, src: string): void {
  const view = parseJson(document.getElementById("ggui-preview-view")!.textContent!);
  const frame = new CardFrame(section.querySelector("div")!, {
    src,
    title: "Preview",
    view,
    onCardMessage,
  });

  function onCardMessage(message: FromCard): void {
    if (message.type !== "action") return;
    const { actionId, name, data } = message;
    section.querySelector("pre")!.prepend(`${name} ${jsonText(data)}\n`);
    frame.tell({ type: "delivery", delivery: { actionId, name, data, status: "unheard" } });
  }
}
