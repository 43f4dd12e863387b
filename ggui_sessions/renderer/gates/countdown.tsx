// Shows how long is left to answer a gate (an agent's question), by the server's clock.

import { useEffect, useState } from "react";
import { formatDate } from "../card/values/format.ts";
import { t } from "../language/mod.ts";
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
  const outcome = t(gate.view.onTimeout);
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const text = left > HOUR_SECONDS
    ? t("{outcome} on {date} if unanswered", { outcome, date: formatDate(gate.expiresAt!) })
    : t("{outcome} in {clock} if unanswered", { outcome, clock });
  return (
    <span role="timer" data-urgent={left <= URGENT_SECONDS || undefined}>
      {left > 0 ? text : t("Time is up")}
    </span>
  );
}
