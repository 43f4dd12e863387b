// Draws what has happened to a gate under a team's rules: who has agreed, and each escalation.

import { formatDate } from "../card/values/format.ts";
import { fromServer } from "../language/server.ts";
import type { Gate } from "../live/frames.ts";

export function Trail({ gate: { view } }: { gate: Gate }) {
  return (
    <div className="gate-trail" aria-live="polite">
      {view.progress && <p>{fromServer(view.progress)}</p>}
      {view.trail && (
        <ul>
          {view.trail.map(({ text, at, reason }) => (
            <li key={text + at} className="gate-note">
              {fromServer(text)} · <time dateTime={at}>{formatDate(at)}</time>
              {reason && <q dir="auto">{reason}</q>}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
