import assert from "node:assert/strict";
import { test } from "node:test";
import type { ValueView } from "../../wire/views.ts";
import { rowName } from "./names.ts";

const ROW = { id: "s1", start: "2031-03-04T15:00", nurse: "Al", day: "Mon", shift: "Late" };
const FIELDS = { id: { as: "hidden" }, start: { as: "date" } };

test("a row is named by its title, or else by where it lies, and last by its id", () => {
  const cases: [ValueView, string][] = [
    [{ as: "calendar", title: "nurse", start: "start" }, "Al"],
    [{ as: "calendar", title: "id", start: "start" }, "Mar 4, 2031, 3:00 PM"],
    [{ as: "calendar", title: "missing", start: "start" }, "Mar 4, 2031, 3:00 PM"],
    [{ as: "timeline", time: "start" }, "Mar 4, 2031, 3:00 PM"],
    [{ as: "table", title: "start" }, "Mar 4, 2031, 3:00 PM"],
    [{ as: "grid", title: "shift", row: "nurse", column: "day", value: "shift" }, "Al, Mon, Late"],
    [{ as: "chart", x: "nurse" }, "Al"],
    [{ as: "table", title: "id" }, "s1"],
  ];
  for (const [view, name] of cases) {
    assert.equal(rowName({ id: "id", fields: FIELDS, ...view }, ROW).replace(/\s/g, " "), name);
  }
});
