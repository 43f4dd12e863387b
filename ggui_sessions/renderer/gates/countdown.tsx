// Shows how long is left to answer a gate (an agent's question), by the server's clock.

import { useEffect, useState } from "react";
import { formatDate } from "../card/values/format.ts";
import type { Gate } from "../live/frames.ts";

const URGENT_SECONDS = 30;
const HOUR_SECONDS = 3600;

export function Countdown({ gate, clockOffset }: { gate: Gate; clockOffset: number }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const left = Math.ceil((Date.parse(gate.expiresAt!) - Date.now() - clockOffset) / 1000);
  const when = left > HOUR_SECONDS
    ? `on ${formatDate(gate.expiresAt!)}`
    : `in ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    <span role="timer" data-urgent={left <= URGENT_SECONDS || undefined}>
      {left > 0 ? `${gate.view.onTimeout} ${when} if unanswered` : "Time is up"}
    </span>
  );
}
