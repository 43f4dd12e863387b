// Counts down to a deadline during its last day, by the person's own clock.

import { useEffect, useState } from "react";
import { t } from "../../language/mod.ts";

const DAY_MS = 86_400_000;

export function TimeLeft({ until }: { until: number }) {
  const [, setTick] = useState(0);
  const left = until - Date.now();
  useEffect(() => {
    if (left <= 0) return;
    const timer = setTimeout(() => setTick(Date.now()), left > DAY_MS ? 60_000 : 1000);
    return () => clearTimeout(timer);
  });
  if (left <= 0 || left >= DAY_MS) return null;
  const clock = new Date(left).toJSON().slice(11, 19).replace(/^(00:)?0?/, "");
  return <span className="card-time-left" role="timer">{t("{clock} left", { clock })}</span>;
}
