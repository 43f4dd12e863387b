// The form for a gate's schema. The built-in card draws it, and its answer goes in a plain POST.

import { CardFrame } from "../page/frame.ts";
import { jsonText, parseJson } from "../wire/json.ts";

export function drawAnswerForm(form: HTMLFormElement, src: string): void {
  // This view is made from the schema alone, so no component code runs in its frame.
  const view = parseJson(document.getElementById("ggui-answer-view")!.textContent!);
  new CardFrame(form.querySelector("div")!, {
    src,
    title: "Answer",
    view,
    hear(message) {
      if (message.type !== "action") return;
      form.querySelector("textarea")!.value = jsonText(message.data ?? {}, 2);
      form.submit();
    },
  });
}
