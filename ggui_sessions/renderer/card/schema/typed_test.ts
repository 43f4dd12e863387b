import assert from "node:assert/strict";
import { test } from "node:test";
import type { Schema } from "@ggui-ai/wire";
import { SchemaNode } from "./schema-node.ts";
import { parse, textOf } from "./typed.ts";

const NUMBER: Schema = { type: "number" };
const WHOLE: Schema = { type: "integer" };
const DECIMAL: Schema = { anyOf: [NUMBER, { type: "string" }] };
const DURATION: Schema = { type: "string", format: "duration" };
const MOMENT: Schema = { type: "string", format: "date-time" };
const ANY_OBJECT: Schema = { type: "object", additionalProperties: true };

function assertReads(schema: Schema, cases: Record<string, unknown>) {
  for (const [text, value] of Object.entries(cases)) {
    assert.deepEqual([text, parse(new SchemaNode(schema), text)], [text, { value }]);
  }
}

function problemWith(schema: Schema, text: string): string {
  const parsed = parse(new SchemaNode(schema), text);
  assert.ok("problem" in parsed, `${text} was accepted`);
  return parsed.problem;
}

test("numbers are read as people type them", () => {
  assertReads(NUMBER, {
    " 4,5 ": 4.5,
    "1 234,50": 1234.5,
    "1,234,567.25": 1234567.25,
    "1.234.567,5": 1234567.5,
    "\u22127": -7,
    "\u0664\u0662": 42,
    "0,125": 0.125,
    "1'234.5": 1234.5,
    "1e3": 1000,
  });
  assertReads(WHOLE, { "12,000": 12000 });
});

test("a number that is ambiguous or would lose a digit is refused", () => {
  assert.equal(problemWith(NUMBER, "1,234"), "This could mean two things. Write 1234 or 1.234.");
  assert.match(problemWith(NUMBER, "12 kg"), /Enter a number/);
  assert.match(problemWith(NUMBER, "99999999999999.99"), /too many digits/);
  assert.match(problemWith(ANY_OBJECT, '{"n": 0.12345678901234567891}'), /too many digits/);
});

test("long whole numbers and decimals keep every digit", () => {
  assertReads(WHOLE, { "1234567890123456789": 1234567890123456789n });
  assertReads(DECIMAL, { "19.9": 19.9, "19.90": "19.90", "1.234,50": "1234.50", '"12A"': "12A" });
});

test("a length of time is typed in words and sent as ISO 8601", () => {
  assertReads(DURATION, {
    "1 day, 1,5 Hours": "P1DT1H30M",
    "90 min": "PT1H30M",
    "2 days and 0.25 s": "P2DT0.25S",
    "0 s": "PT0S",
    "p1m": "P1M",
  });
  assert.match(problemWith(DURATION, "3 weeks"), /Enter a length of time/);
  assert.equal(textOf(new SchemaNode(DURATION), "PT1H30M"), "1 h 30 min");
  assert.equal(textOf(new SchemaNode(DURATION), "P1M"), "P1M");
});

test("a moment gets the offset of its own day", () => {
  assertReads(MOMENT, {
    "2031-01-01T09:15": "2031-01-01T09:15:00+01:00",
    "2031-07-01T09:15:30": "2031-07-01T09:15:30+02:00",
  });
  assert.equal(textOf(new SchemaNode(MOMENT), "2031-07-01T07:15:00Z"), "2031-07-01T09:15");
});

test("a moment is sent in UTC where Zod takes no offset", () => {
  const onlyUtc = { ...MOMENT, pattern: "^[\\d-]{10}T[\\d:.]+(?:Z)$" };
  assertReads(onlyUtc, { "2031-07-01T09:15": "2031-07-01T07:15:00Z" });
});

test("a time that the clocks skip is refused", () => {
  assert.match(problemWith(MOMENT, "2031-03-30T02:30"), /02:30 does not exist/);
});

test("spaces are kept in a text, and trimmed from an address", () => {
  assertReads({ type: "string" }, { " a ": " a " });
  assertReads({ type: "string", format: "email" }, { " a@example.com ": "a@example.com" });
});
