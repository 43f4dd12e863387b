// Gives each row of a list a key that is unique in it, and the same after a repaint as far as the
// rows allow. Only the rows that are drawn need one, so a key is made when it is asked for.

import { plainText, valueOf } from "../../views/lazy/fields.ts";
import type { Fields } from "../schema/json.ts";

export class RowKeys {
  /** For each row whose name an earlier row has too, how many have had it so far. */
  #repeats?: Map<Fields, number>;

  constructor(private rows: Fields[], private id?: string, private title?: string) {}

  /** It is the key that `entriesOf` gives. */
  get(row: Fields): string {
    this.#repeats ??= this.#findRepeats();
    return `${this.#repeats.get(row) ?? 1}:${this.#nameOf(row)}`;
  }

  find(key: string): Fields | undefined {
    const name = key.slice(key.indexOf(":") + 1);
    return this.rows.find((row) => this.#nameOf(row) === name && this.get(row) === key);
  }

  #nameOf(row: Fields): string {
    return plainText(valueOf(row, this.id) ?? valueOf(row, this.title));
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
