// Draws one field of a row. A short list or object is written out, and a long one is folded away.

import { useState } from "react";
import { t, tn } from "../../language/mod.ts";
import { isObject } from "../schema/json.ts";
import { fieldView, format, isEmpty } from "../values/format.ts";
import { fieldsOf, Value, type ValueProps } from "../values/value.tsx";

const MOST_POINTS = 12;
/** This many values are written out, whether of one object or of a list of them. */
const MOST_PARTS = 36;
const LONGEST_PART = 120;

export function Cell(props: ValueProps) {
  const [open, setOpen] = useState(false);
  const { view, value } = props;
  const size = value && typeof value === "object" ? Object.keys(value).length : 0;
  const isFew = size <= MOST_POINTS;
  if (!size || /^(tags|secret|file)$/.test(view.as) || view.as === "bullets" && isFew) {
    return <Value {...props} />;
  }
  if (isWrittenOut(props)) {
    return [value].flat().map((one, at) => (
      <div key={at} className="card-brief">
        {shownFields(props, one).map((part, at) => {
          // The lines of a list repeat their fields, so words and prices need no label there.
          const isEvident = part.view === fieldView(view, view.title ?? "") ||
            one !== value && (part.view.as === "text" || /^price$/i.test(part.label));
          return (
            <div key={at}>
              {!isEvident && <small>{part.label}</small>} <Value {...part} inline />
            </div>
          );
        })}
      </div>
    ));
  }
  const name = isObject(value) ? view.title && format(props) || t("Details") : undefined;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{name ?? tn("{count} item", "{count} items", size)}</summary>
      {open && <Value {...props} />}
    </details>
  );
}

/** Whether it is an object of a few short values, or a list of a few such objects. */
export function isWrittenOut(props: ValueProps): boolean {
  const items = [props.value].flat();
  const isShort = (part: ValueProps) =>
    !/^(image|file)$/.test((part.view.item ?? part.view).as) &&
    [part.value].flat().every((one) => !one || typeof one !== "object") &&
    format(part).length <= LONGEST_PART;
  return /^(table|record|figures)$/.test(props.view.as) && items.length <= MOST_POINTS &&
    items.every((one) => {
      const parts = isObject(one) && shownFields(props, one);
      return parts && parts.length * items.length <= MOST_PARTS && parts.every(isShort);
    });
}

function shownFields(props: ValueProps, value: unknown): ValueProps[] {
  return fieldsOf({ ...props, value })
    .filter(({ view, value }) =>
      view.as !== "hidden" && [value].flat().some((one) => !isEmpty(one))
    );
}
