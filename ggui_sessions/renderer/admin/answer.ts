// On the admin's page for a gate (an agent's question), draws the form for the gate's schema. The
// built-in card draws it in a frame, and the answer is posted through an ordinary HTML form.

import { filesOfGate } from "../files/http.ts";
import { CardFrame } from "../page/frame.ts";
import { jsonText, parseJson } from "../wire/json.ts";

export function drawAnswerForm(form: HTMLFormElement, src: string): void {
  // This view is made from the schema alone, so no component code runs in its frame.
  const view = parseJson(document.getElementById("ggui-answer-view")!.textContent!);
  new CardFrame(form.querySelector("div")!, {
    src,
    title: () => "Answer",
    view,
    files: filesOfGate(form.dataset.files!, {}, () => form.csrfmiddlewaretoken.value),
    onCardMessage(message) {
      if (message.type !== "action") return;
      form.querySelector("textarea")!.value = jsonText(message.data ?? {}, 2);
      form.submit();
    },
  });
}
