// Draws an inbox's gates, each under the name of the app that asks.

import { render } from "preact";
import { formatDate } from "../card/values/format.ts";
import { Gates } from "../gates/mod.tsx";
import { applyLookTo } from "../kit/look.ts";
import { rich } from "../language/mod.ts";
import type { Question } from "./questions.ts";

export function drawQuestions(root: Element, questions: Question[]): void {
  render(
    questions.map(({ app, look, gate, store }) => (
      <section
        key={gate.gateId}
        className="inbox-question"
        ref={(section) => void (section && applyLookTo(section, look))}
      >
        <p className="inbox-origin">
          {rich("{name} asked {date}", {
            name: <bdi>{app}</bdi>,
            date: <time dateTime={gate.openedAt}>{formatDate(gate.openedAt)}</time>,
          })}
        </p>
        <Gates store={store} epoch={gate.epoch} live />
      </section>
    )),
    root,
  );
}
