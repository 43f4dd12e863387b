// Draws the gates of one card: the questions that hold up an agent until a person answers. Any
// script in this document could answer them, so the card page draws them outside the card's frame.

import { Button, Card, Markdown } from "@ggui-ai/design";
import { render } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "react";
import { Files } from "../files/context.ts";
import { useId } from "../kit/id.ts";
import { t } from "../language/mod.ts";
import { fromServer } from "../language/server.ts";
import type { Gate } from "../live/frames.ts";
import { type GateStore, isResolved } from "../live/gates.ts";
import { Answers } from "./answers.tsx";
import { Countdown } from "./countdown.tsx";
import { Outcome, OutcomeLine } from "./outcome.tsx";
import { Marked } from "./review-call.tsx";
import { forgetDrafts } from "./review-drafts.ts";
import { Trail } from "./trail.tsx";
import "../card/card.css";
import "./gates.css";

const RESOLVED_AT_FIRST = 5;

export interface GatesProps {
  store: GateStore;
  /** It shows the gates that were resolved in this epoch. */
  epoch: number;
  /** The live card also shows every open gate. */
  live: boolean;
}

/** Call it again with other props, and what was typed stays. */
export function mountGates(root: Element, props: GatesProps): void {
  render(<Gates {...props} />, root);
}

export function Gates({ store, epoch, live }: GatesProps) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => store.subscribe(() => redraw(undefined)), [store]);
  const gates = store.all.filter((gate) => isResolved(gate) ? gate.epoch === epoch : live);

  // Only what was already resolved at first is folded, so nothing vanishes while it is read.
  const [folded, setFolded] = useState(() =>
    gates.filter(isResolved).slice(0, -RESOLVED_AT_FIRST).filter((gate) => !store.attemptAt(gate))
  );
  const shown = gates.filter((gate) => !folded.some((one) => one === gate));
  if (!gates.length) return null;
  return (
    <div className="gates">
      {shown.length < gates.length && (
        <Button
          variant="ghost"
          size="sm"
          onClick={() => setFolded([])}
        >
          {t("Show earlier answers ({count})", { count: gates.length - shown.length })}
        </Button>
      )}
      <Files.Provider value={{ channel: store.files, isLive: true }}>
        {shown.map((gate) => <GateCard key={gate.gateId} gate={gate} store={store} />)}
      </Files.Provider>
    </div>
  );
}

function GateCard({ gate, store }: { gate: Gate; store: GateStore }) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const resolved = isResolved(gate);

  // The focus stays with its gate, so that a second Enter cannot answer the next one.
  const hadFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (resolved) forgetDrafts(gate.gateId);
    if (hadFocus && (resolved || !gate.mayAnswer)) box.current!.focus({ preventScroll: true });
  }, [resolved, gate.mayAnswer]);

  const { title, isOurTitle } = gate.view;
  const body = gate.body && <Markdown markdown={gate.view.body ?? gate.body} headingLevel={3} />;
  return (
    <div
      ref={box}
      className="gate"
      role="group"
      aria-labelledby={id}
      tabIndex={-1}
      data-open={resolved ? undefined : ""}
    >
      <Card className="card">
        <div className="gate-head">
          {!resolved && (
            <div className="gate-kind">
              <span>{t(gate.view.heading)}</span>
              {gate.expiresAt && <Countdown gate={gate} clockOffset={store.clockOffset} />}
            </div>
          )}
          <h2 id={id} dir="auto">
            {title ? <Marked text={isOurTitle ? fromServer(title) : title} /> : gate.title}
          </h2>
          <div role="status">
            {resolved && <OutcomeLine gate={gate} attempt={store.attemptAt(gate)} />}
          </div>
        </div>
        <Trail gate={gate} />
        {resolved ? <Outcome gate={gate}>{body}</Outcome> : (
          <>
            {body}
            <Answers gate={gate} store={store} />
          </>
        )}
      </Card>
    </div>
  );
}
