// The built-in card's table, comparison, record and document, for a custom component to use.

import { Rows } from "../../card/rows/rows.tsx";
import { Prose } from "../../card/values/scalar.tsx";
import { Details as CardDetails } from "../../card/values/value.tsx";
import type { ValueView } from "../../wire/views.ts";
import type { Row } from "../types.ts";

/** `fields` says how each field is shown, as in a `view`. */
type Options = Pick<ValueView, "id" | "title" | "image" | "fields"> & { label: string };

/** A table that sorts, filters and pages its rows by itself. */
export function DataTable({ rows, label, ...view }: Options & { rows: Row[] }) {
  return <Rows view={{ ...view, as: "table" }} value={rows} label={label} path="" depth={1} />;
}

/** Rows side by side, with a line for each field. */
export function Compare({ rows, label, ...view }: Options & { rows: Row[] }) {
  return <Rows view={{ ...view, as: "compare" }} value={rows} label={label} path="" depth={1} />;
}

/** One thing's details, with its picture first. */
export function Details({ row, label, ...view }: Options & { row: Row }) {
  return (
    <CardDetails view={{ ...view, as: "record" }} value={row} label={label} path="" depth={1} />
  );
}

export function Document({ text }: { text: string }) {
  return <Prose text={text} declared />;
}
