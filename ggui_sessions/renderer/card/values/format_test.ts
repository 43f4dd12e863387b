import assert from "node:assert/strict";
import { test } from "node:test";
import type { ValueView } from "../../wire/views.ts";
import { format } from "./format.ts";

function assertWrites(cases: [ValueView, unknown, string][]) {
  for (const [view, value, text] of cases) {
    assert.equal(format({ view, value }).replace(/\s/g, " "), text);
  }
}

test("sizes, times and measurements are written in units that people read", () => {
  assertWrites([
    [{ as: "number", unit: "bytes", scaled: true }, 2147483648, "2.15 GB"],
    [{ as: "number", unit: "bytes" }, 2048, "2,048 bytes"],
    [{ as: "number", unit: "s", scaled: true }, 562, "9 min 22 s"],
    [{ as: "number", unit: "s", scaled: true }, 62.345, "62.345 s"],
    [{ as: "number", unit: "mmHg" }, "98/60", "98/60 mmHg"],
    [{ as: "money", currency: "GBP", decimals: 0 }, 12.5, "£12.50"],
  ]);
});

test("an amount is never rounded, but the result of a division is", () => {
  assertWrites([
    [{ as: "money", currency: "EUR" }, "1280", "€1,280.00"],
    [{ as: "money", currency: "USD" }, 0.0125, "$0.0125"],
    [{ as: "money", currency: "USD", cents: true }, 1999, "$19.99"],
    [{ as: "number" }, "1234.50", "1,234.50"],
    [{ as: "number" }, 1234567890123456789n, "1,234,567,890,123,456,789"],
    [{ as: "number" }, 2 / 3, "0.666667"],
    [{ as: "number", unit: "kg", signed: true }, 2, "+2 kg"],
  ]);
});

test("a number is written as its unit and its column ask, and loses no digit", () => {
  assertWrites([
    [{ as: "number", unit: "GBP" }, 1250, "£1,250"],
    [{ as: "number", unit: "€" }, 12.5, "€12.50"],
    [{ as: "money", currency: "$" }, 12.5, "$12.50"],
    [{ as: "number", unit: "years" }, 1, "1 year"],
    [{ as: "number", minDecimals: 3 }, 1.73, "1.730"],
    [{ as: "number", minDecimals: 1 }, 1.71234, "1.71234"],
    [{ as: "number", percent: true }, 0.0115, "1.15%"],
    [{ as: "number", percent: true }, 0.07, "7%"],
  ]);
});

test("only a time with an offset is moved to the person's zone", () => {
  assertWrites([
    [{ as: "date" }, "2031-03", "Mar 2031"],
    [{ as: "date" }, "2031-03-01", "Mar 1, 2031"],
    [{ as: "date" }, "2031-03-01T23:30:00", "Mar 1, 2031, 11:30 PM"],
    [{ as: "date" }, "2031-03-01T23:30:00Z", "Mar 2, 2031, 12:30 AM"],
  ]);
});

test("a value that does not fit its view is written as it is", () => {
  assertWrites([
    [{ as: "money", currency: "EUR" }, "unknown", "unknown"],
    [{ as: "date" }, "2031-02-30", "2031-02-30"],
    [{ as: "file" }, "report.pdf", "report.pdf"],
  ]);
});

test("a share is never rounded to none or all", () => {
  assertWrites([
    [{ as: "progress" }, 0.00032, "0.032%"],
    [{ as: "progress", max: 100 }, 99.95, "99.95%"],
    [{ as: "progress" }, 0.456, "46%"],
    [{ as: "progress" }, 0, "0%"],
    [{ as: "progress" }, 1, "100%"],
  ]);
});

test("a brief time has no date today, and its year only if it is far off", () => {
  const view = { as: "date", brief: true };
  const after = (days: number) => new Date(Date.now() + days * 86_400_000).toJSON();
  assert.match(format({ view, value: after(0) }), /^\d\d?:\d\d/);
  assert.match(format({ view, value: after(2) }), /^[A-Z][a-z]{2},? \D*\d\d?\D+\d\d?:/);
  assert.match(format({ view, value: after(30) }), /\d{4}/);
});
