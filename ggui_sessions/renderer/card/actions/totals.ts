// Adds up the prices of the rows that are chosen. The sum is only shown, and never sent.

import { t } from "../../language/mod.ts";
import { numberOf, valueOf } from "../../views/lazy/fields.ts";
import type { ValueView } from "../../wire/views.ts";
import type { Fields } from "../schema/json.ts";
import { fieldView, format, labelOf } from "../values/format.ts";

/** A list field's `x-total`: the rows' field that holds a price, and the entry's quantity. */
export interface Total {
  price?: string;
  quantity?: string;
}

/** There is no sum if a price is missing, or the currencies differ. */
export function totalText(list: ValueView, price = "", lines: [Fields, unknown][]): string {
  const view = fieldView(list, price);
  const sum = lines.reduce(
    (sum, [row, count]) => sum + (numberOf(valueOf(row, price)) ?? NaN) * Number(count),
    0,
  );
  const currencies = new Set(
    lines.map(([row]) => valueOf(row, view.currencyFrom ?? view.unitFrom)),
  );
  if (!price || currencies.size !== 1 || isNaN(sum)) return "";
  const amount = format({ view, value: Number(sum.toPrecision(14)), holder: lines[0][0] });
  return t("{name}: {amount} in all", { name: labelOf(view, price), amount });
}
