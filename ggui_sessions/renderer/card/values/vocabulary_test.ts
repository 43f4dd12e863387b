import assert from "node:assert/strict";
import { test } from "node:test";
import {
  areStatuses,
  isEvidentBadge,
  isLessBetter,
  isPlainlyMarkdown,
  statusTone,
  warningOf,
} from "./vocabulary.ts";

test("only a status is coloured by its word", () => {
  assert.equal(statusTone({ as: "badge" }, "Late"), "error");
  assert.equal(statusTone({ as: "badge" }, "Major"), "warning");
  assert.equal(statusTone({ as: "badge" }, "needs_review"), "warning");
  assert.equal(statusTone({ as: "badge" }, "Not due"), undefined);
  assert.equal(statusTone({ as: "text" }, "Late"), undefined);
  assert.equal(statusTone({ as: "badge", tones: { Late: "neutral" } }, "Late"), undefined);
  assert.equal(statusTone({ as: "badge", tones: { true: "error" } }, true), "error");
});

test("bare words are statuses if most of them are", () => {
  assert.ok(areStatuses(["pass", "pass", "fail", "n/a", null]));
  assert.ok(!areStatuses(["Early", "Late", "Late", "Late"]));
});

test("a fall is good news for a cost or a fault, but not for those that were avoided", () => {
  const names = ["avgWaitTime", "Cloud costs", "p95", "Bugs fixed", "Revenue", "Costume sales"];
  assert.deepEqual(names.filter(isLessBetter), ["avgWaitTime", "Cloud costs", "p95"]);
});

test("a badge keeps its label if its word could be said of anything", () => {
  assert.ok(isEvidentBadge({ as: "badge" }, "ok", "Status"));
  assert.ok(isEvidentBadge({ as: "badge" }, "shipped", "Delivery"));
  assert.ok(!isEvidentBadge({ as: "badge" }, "ok", "Water"));
});

test("a value is marked once it passes its bound, or says that something is wrong", () => {
  const over = { view: { as: "number", warnAbove: "most" }, props: { most: 7 } };
  assert.equal(warningOf({ ...over, value: 8 }), "error");
  assert.equal(warningOf({ ...over, value: 8, holder: { most: 8 } }), undefined);
  assert.equal(warningOf({ ...over, value: 8, props: {} }), undefined);
  assert.equal(warningOf({ view: { as: "text", warn: "any" }, value: "No power" }), "warning");
  assert.equal(warningOf({ view: { as: "text", warn: "any" }, value: "No issues" }), undefined);
});

test("two speakers' lines are no list", () => {
  assert.equal(isPlainlyMarkdown("- Did you tell Mum?\n- What do you think?"), false);
  assert.equal(isPlainlyMarkdown("- Eggs\n- Milk"), true);
});
