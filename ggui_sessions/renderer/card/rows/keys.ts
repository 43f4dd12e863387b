// Gives each row of a list a key that is unique in it, and the same after a repaint as far as the
// rows allow. Only the rows that are drawn need one, so a key is made when it is asked for.

import { useMemo, useRef } from "react";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import type { Fields } from "../schema/json.ts";
import { type RowCounter, rowCounter } from "./incremental.ts";

export class RowKeys {
  /** For each row whose name an earlier row has too, how many have had it so far. */
  #repeats?: Map<Fields, number>;
  #countNames: RowCounter;

  /** `before` has the keys of the same list before a repaint, which spares reading every row. */
  constructor(
    private rows: Fields[],
    private id?: string,
    private title?: string,
    before?: RowKeys,
  ) {
    this.#countNames = before && before.id === id && before.title === title
      ? before.#countNames
      : rowCounter((row) => [nameOf(row, id, title)]);
  }

  /** It is the key that `entriesOf` gives. */
  get(row: Fields): string {
    const name = this.#nameOf(row);
    if (this.#countNames(this.rows).get(name) === 1) return `1:${name}`;
    this.#repeats ??= this.#findRepeats();
    return `${this.#repeats.get(row) ?? 1}:${name}`;
  }

  find(key: string): Fields | undefined {
    const name = key.slice(key.indexOf(":") + 1);
    return this.rows.find((row) => this.#nameOf(row) === name && this.get(row) === key);
  }

  #nameOf(row: Fields): string {
    return nameOf(row, this.id, this.title);
  }

  #findRepeats(): Map<Fields, number> {
    const [seen, repeats] = [new Map<string, number>(), new Map<Fields, number>()];
    for (const row of this.rows) {
      const name = this.#nameOf(row);
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      if (count > 1) repeats.set(row, count);
    }
    return repeats;
  }
}

export function useRowKeys(rows: Fields[], id?: string, title?: string): RowKeys {
  const last = useRef<RowKeys>(undefined);
  return useMemo(() => last.current = new RowKeys(rows, id, title, last.current), [
    rows,
    id,
    title,
  ]);
}

function nameOf(row: Fields, id?: string, title?: string): string {
  return plainText(valueOf(row, id) ?? valueOf(row, title));
}
