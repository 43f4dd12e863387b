import assert from "node:assert/strict";
import { test } from "node:test";
import { optionLabel, plainWords, singular } from "./words.ts";

test("a key becomes words, however it is cased", () => {
  assert.deepEqual(["GDP", "DUE_DATE"].map(plainWords), ["GDP", "Due date"]);
  assert.deepEqual(["O-", "AB-", "5-10", "Wi-Fi"].map(plainWords), ["O-", "AB-", "5-10", "Wi-Fi"]);
  assert.deepEqual(["due-date", "yieldTHa"].map(plainWords), ["Due date", "Yield t ha"]);
  assert.deepEqual(["topKpis", "https", "idle"].map(plainWords), ["Top KPIs", "HTTPS", "Idle"]);
  assert.deepEqual(
    ["dueDate", "due_date", "trackingUrl", "HTTPStatus", "größeInCm", "_"].map(plainWords),
    ["Due date", "Due date", "Tracking URL", "HTTP status", "Größe in cm", "_"],
  );
});

test("an option is written as words, unless it is a code", () => {
  assert.deepEqual(
    ["read-only", "BILLING_ADMIN", "en-us", "v2.1", " ", null, false, 0].map(optionLabel),
    ["Read only", "Billing admin", "en-us", "v2.1", "(empty)", "None", "No", "0"],
  );
});

test("a list's name gives the name of one item", () => {
  assert.deepEqual(
    ["labels", "entries", "boxes", "addresses", "status"].map(singular),
    ["label", "entry", "box", "address", "status"],
  );
});

test("an accented option gets a capital like the others", () => {
  assert.deepEqual(["thé_vert", "écru", "µg"].map(optionLabel), ["Thé vert", "Écru", "µg"]);
});
