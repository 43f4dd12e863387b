// Draws rows as an outline, in which each row is indented under the one that it belongs to.

import { entriesOf, type Entry, groupedBy, nameOf, plainText, valueOf } from "../lazy/fields.ts";
import type { RowsProps } from "../types.ts";
import "./plain.css";

export interface TreeProps extends RowsProps {
  /** A field that holds the `id` of the row above, or that row itself. */
  parent?: string;
}

export function Tree(props: TreeProps) {
  const entries = entriesOf(props);
  // Each entry by its row and by its id. Of rows that share an id, the first is meant.
  const known = new Map<unknown, Entry>();
  for (const entry of entries.toReversed()) {
    known.set(entry.row, entry).set(plainText(valueOf(entry.row, props.id)), entry);
  }
  known.delete("");
  const parentOf = ({ row }: Entry) => {
    const above = valueOf(row, props.parent);
    return known.get(typeof above === "object" ? above : plainText(above));
  };
  const below = groupedBy(entries, (entry) => parentOf(entry)?.key ?? "");
  const levels = new Map<Entry, number>();
  const visit = (entry: Entry, level = 1) => {
    if (levels.has(entry)) return;
    levels.set(entry, level);
    for (const one of below.get(entry.key) ?? []) visit(one, level + 1);
  };
  // Rows that name each other in a circle have no top, and come last.
  for (const entry of [...below.get("") ?? [], ...entries]) visit(entry);
  return (
    <ul class="ggui-tree" aria-label={props.label}>
      {[...levels].map(([{ row, key }, level]) => (
        <li key={key} aria-level={level} style={{ "--level": Math.min(level - 1, 6) }}>
          <bdi class="ggui-row-title">{nameOf(props, row)}</bdi>
          {props.renderRow?.(row)}
        </li>
      ))}
    </ul>
  );
}
