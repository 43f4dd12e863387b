// Draws a stream channel whose items go into no prop: as a log, a growing text or a live value.

import { Badge, Progress } from "@ggui-ai/design";
import { useCard, useStream } from "@ggui-ai/wire";
import { memo, useLayoutEffect, useMemo, useRef } from "react";
import { t } from "../../language/mod.ts";
import { valueOf } from "../../views/lazy/fields.ts";
import { joined } from "../../wire/pieces.ts";
import type { StreamItem } from "../../wire/types.ts";
import type { StreamView, ValueView } from "../../wire/views.ts";
import { type Fields, isObject } from "../schema/json.ts";
import {
  fieldView,
  format,
  formatTime,
  isEmpty,
  labelOf,
  shareOf,
  UNKNOWN,
} from "../values/format.ts";
import { Titled, Value } from "../values/value.tsx";
import { statusTone } from "../values/vocabulary.ts";
import { useAllItems } from "./apply.ts";

const LOG_LINES = 1000;

/** It takes no room until its first item. */
export const Channel = memo(({ name, view }: { name: string; view: StreamView }) => {
  const { isComplete } = useStream(name);
  const { state, contract } = useCard();
  const all = useAllItems();
  const items = useMemo(() => all.filter(({ channel }) => channel === name), [all]);
  const value = useMemo(() => {
    if (view.as === "document") return joined(view, items);
    const payloads = items.map(({ payload }) => payload);
    if (items.at(-1)?.mode === "replace") return payloads.at(-1);
    const keyed = payloads.map((row, at) => [valueOf(row as Fields, view.key) ?? at, row] as const);
    return [...new Map(keyed).values()];
  }, [items, view]);
  const shown = useMemo(() => ({ ...view, ended: isComplete }), [view, isComplete]);
  if (!items.length) return null;

  const label = labelOf(view, name);
  const running = (state === "live" || state === "readonly") && contract.streamSpec![name].complete;
  const { minimum, maximum } = contract.streamSpec![name].schema;
  const [lowest, highest] = [Number(minimum), Number(maximum)];
  const share = view.as === "progress" ? shareOf(view, value) : undefined;
  const aside = (
    <>
      <span role="status">
        {isComplete
          ? <Badge variant="success" size="sm">{t("Complete")}</Badge>
          : running && <Badge variant="info" size="sm">{t("In progress")}</Badge>}
      </span>
      {share !== undefined && <span className="card-share">{format({ view, value })}</span>}
    </>
  );
  return (
    <Titled label={label} aside={aside}>
      {share !== undefined
        ? <Progress value={share} max={1} label={label} />
        : view.as === "log"
        ? <Log label={label} view={view.item ?? UNKNOWN} items={items} isComplete={isComplete} />
        : (
          <div className="card-live">
            <Value view={shown} value={value} label={label} path="" depth={1} />
            {view.gauge && typeof value === "number" && lowest < highest && (
              <div className="card-gauge" aria-hidden="true">
                <small>{format({ view, value: lowest })}</small>
                <Progress value={value - lowest} max={highest - lowest} />
                <small>{format({ view, value: highest })}</small>
              </div>
            )}
          </div>
        )}
    </Titled>
  );
});

interface LogProps {
  label: string;
  view: ValueView;
  items: StreamItem[];
  isComplete: boolean;
}

/** It follows the newest line, unless it had ended before it was opened. */
function Log({ label, view, items, isComplete }: LogProps) {
  const box = useRef<HTMLDivElement>(null);
  // Measured before the new lines are drawn: someone who has scrolled up is left there.
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
  const following = box.current ? scrollHeight - scrollTop - clientHeight < 24 : !isComplete;
  useLayoutEffect(() => {
    if (following) box.current!.scrollTop = box.current!.scrollHeight;
  }, [items]);
  return (
    <div className="card-log" role="log" aria-label={label} tabIndex={0} ref={box}>
      {items.slice(-LOG_LINES).map(({ seq, payload }) => (
        <Line key={seq} view={view} item={payload} />
      ))}
    </div>
  );
}

const Line = memo(({ view, item }: { view: ValueView; item: unknown }) => {
  if (!isObject(item)) return <div dir="auto">{format({ view, value: item })}</div>;
  return (
    <div>
      {Object.entries(item).map(([key, value]) => {
        const field = fieldView(view, key);
        if (isEmpty(value) || field.as === "hidden") return null;
        const isTimed = field.as === "date" && `${value}`.length > 10;
        const time = isTimed && formatTime(`${value}`, "medium");
        if (time) return <time key={key}>{`${time} `}</time>;
        return (
          <bdi
            key={key}
            data-tone={field.as === "badge" ? statusTone(field, value) : undefined}
            data-minor={!/^(prose|document|code)$/.test(field.as) || undefined}
          >
            {typeof value !== "string" && `${labelOf(field, key)}: `}
            {format({ view: field, value, holder: item })}
            {" "}
          </bdi>
        );
      })}
    </div>
  );
});
