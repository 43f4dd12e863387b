// Lines up the fields of several records, so that each line holds one field of them all.

import { type Fields, isObject, own, same } from "../../card/schema/json.ts";
import { PARENT } from "../../card/rows/reshape.ts";
import { fieldView, format, isEmpty, labelOf } from "../../card/values/format.ts";
import type { ValueProps } from "../../card/values/value.tsx";

const MOST_LINES = 100;

export interface Line {
  key: string;
  label: string;
  cells: ValueProps[];
  isSame: boolean;
}

/** An object inside the records gives a line to each of its own fields. */
export function linesOf(records: ValueProps[], but: unknown[] = [], outer = ""): Line[] {
  const holders = records.map(({ value }): Fields => isObject(value) ? value : {});
  const keys = new Set([
    ...records.flatMap(({ view }) => Object.keys(view.fields ?? {})),
    ...holders.flatMap(Object.keys),
  ]);
  return [...keys].slice(0, MOST_LINES).flatMap((key): Line[] => {
    const cells = records.map((record, at): ValueProps => {
      const view = fieldView(record.view, key);
      const value = view.as === "hidden" ? undefined : own(holders[at], key);
      const path = record.path && `${record.path}.${key}`;
      return { ...record, view, value, path, holder: holders[at], label: labelOf(view, key) };
    });
    const filled = cells.filter(({ value }) => !isEmpty(value));
    if (!filled.length || key === PARENT || but.includes(key)) return [];
    const label = outer ? `${outer}: ${filled[0].label}` : filled[0].label;
    if (!outer && filled.every(({ view }) => /^(record|figures)$/.test(view.as))) {
      return linesOf(cells, [], label).map((line) => ({ ...line, key: `${key}\n${line.key}` }));
    }
    // Equal numbers may be in different units, and whether secrets are equal is not to be told.
    const isSame = cells.length > 1 &&
      cells.every((one) =>
        one.view.as !== "secret" && same(one.value, cells[0].value) &&
        format(one) === format(cells[0])
      );
    return [{ key, label, cells, isSame }];
  }).slice(0, MOST_LINES);
}
