// Says under a plan of small seats which of them have each value of a field, such as their price.

import { type Entry, groupedBy, labelOf, nameOf, textOf, valueOf } from "../lazy/fields.ts";
import type { Row, SeatsProps } from "../types.ts";

const MOST_VALUES = 40;
const MOST_NAMED = 40;

interface KeyProps {
  of: SeatsProps;
  field: string;
  lines: Map<string, Entry[]>;
}

export function FieldKey({ of, field, lines }: KeyProps) {
  // It is enough to name the seats that have a flag.
  const valueIn = (row: Row) => valueOf(row, field) === false ? "" : textOf(of, row, field);
  const nameIn = (line: string, row: Row) => {
    const place = textOf(of, row, of.place);
    return place && (field === of.title || !of.title) ? `${line} ${place}` : nameOf(of, row);
  };
  // A line whose seats all agree is named in place of them.
  const named = [...lines].flatMap(([line, seats]) => {
    const each = seats.map(({ row }) => ({ name: nameIn(line, row), value: valueIn(row) }));
    const agree = line && each.every(({ value }) => value === each[0].value);
    return agree ? [{ name: line, value: each[0].value }] : each;
  });
  const values = [...groupedBy(named.filter(({ value }) => value), ({ value }) => value)];
  return values.length > 0 && values.length <= MOST_VALUES && (
    <ul class="ggui-seats-key">
      <li>{labelOf(of, field)}</li>
      {values.map(([value, places]) => (
        <li key={value}>
          <bdi>
            {places.slice(0, MOST_NAMED).map(({ name }) => name).join(", ")}
            {places.length > MOST_NAMED && "…"}
          </bdi>{" "}
          <b>{value}</b>
        </li>
      ))}
    </ul>
  );
}
