// Draws rows as an outline, in which each row is indented under the one that it belongs to.

import { entriesOf, type Entry, groupedBy, nameOf, plainText, valueOf } from "../lazy/fields.ts";
import type { Row, RowsProps } from "../types.ts";
import "./tree.css";

const MOST_INDENTS = 6;

export interface TreeProps extends RowsProps {
  /** A field that holds the `id` of the row above, or that row itself. */
  parent?: string;
  /** In place of `parent`, a field such as `src/app/main.py`, whose folders are the rows above. */
  path?: string;
  /** In place of `parent`, the fields that hold the `id` of a row below, as a `fatherId` does. */
  branches?: string[];
}

/** A folder that only the paths name has no row. */
interface Line {
  key: string;
  level: number;
  name: string;
  row?: Row;
}

export function Tree(props: TreeProps) {
  const lines = props.path && !props.parent ? linesByPath(props) : linesByParent(props);
  return (
    <ul class="ggui-tree" aria-label={props.label}>
      {lines.map(({ key, level, name, row }) => (
        <li key={key} aria-level={level} style={{ "--level": Math.min(level - 1, MOST_INDENTS) }}>
          <bdi class="ggui-row-title">{name}</bdi>
          {row && props.renderRow?.(row)}
        </li>
      ))}
    </ul>
  );
}

function linesByPath(props: TreeProps): Line[] {
  const partsOf = ({ row }: Entry) => {
    const parts = plainText(valueOf(row, props.path)).split("/").filter(Boolean);
    return [...parts.slice(0, MOST_INDENTS), parts.slice(MOST_INDENTS).join("/")].filter(Boolean);
  };
  const linesOf = (entries: Entry[], level: number): Line[] =>
    [...groupedBy(entries, (entry) => partsOf(entry)[level - 1] ?? "")].flatMap(([name, group]) => {
      const inside = group.filter((entry) => partsOf(entry).length > level);
      const here = group.filter((entry) => partsOf(entry).length <= level)
        .map((entry) => ({ ...entry, level, name: name || nameOf(props, entry.row) }));
      const key = `/${partsOf(group[0]).slice(0, level).join("/")}`;
      const heads = here.length ? here : [{ key, level, name: `${name}/` }];
      return [...heads, ...linesOf(inside, level + 1)];
    });
  return linesOf(entriesOf(props), 1);
}

function linesByParent(props: TreeProps): Line[] {
  const entries = entriesOf(props);
  // Each entry by its row and by its id. Of rows that share an id, the first is meant.
  const known = new Map<unknown, Entry>();
  for (const entry of entries.toReversed()) {
    known.set(entry.row, entry).set(plainText(valueOf(entry.row, props.id)), entry);
  }
  known.delete("");
  const stems = new Map(
    entries.flatMap((entry) =>
      (props.branches ?? []).map((
        key,
      ) => [known.get(plainText(valueOf(entry.row, `${key}`))), entry])
    ),
  );
  const parentOf = (entry: Entry) => {
    const above = valueOf(entry.row, props.parent);
    return stems.get(entry) ?? known.get(typeof above === "object" ? above : plainText(above));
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
  return [...levels].map(([entry, level]) => ({ ...entry, level, name: nameOf(props, entry.row) }));
}
