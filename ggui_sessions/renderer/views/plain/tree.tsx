// Draws rows as an outline, in which each row is indented under the one that it belongs to.

import { entriesOf, type Entry, nameOf, plainText, valueOf } from "../lazy/fields.ts";
import type { RowsProps } from "../types.ts";
import "./plain.css";

export interface TreeProps extends RowsProps {
  /** A field that holds the `id` of the row above, or that row itself. */
  parent?: string;
}

export function Tree(props: TreeProps) {
  const entries = entriesOf(props);
  const parentOf = ({ row }: Entry) => {
    const above = valueOf(row, props.parent);
    const id = plainText(typeof above === "object" ? undefined : above);
    return entries.find((one) =>
      one.row === above || id && id === plainText(valueOf(one.row, props.id))
    );
  };
  const parents = new Map(entries.map((entry) => [entry, parentOf(entry)]));
  const levels = new Map<Entry, number>();
  const visit = (entry: Entry, level = 1) => {
    if (levels.has(entry)) return;
    levels.set(entry, level);
    for (const one of entries) if (parents.get(one) === entry) visit(one, level + 1);
  };
  // Rows that name each other in a circle have no top, and come last.
  for (const entry of [...entries.filter((one) => !parents.get(one)), ...entries]) visit(entry);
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
