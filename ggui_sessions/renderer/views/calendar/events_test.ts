import assert from "node:assert/strict";
import { test } from "node:test";
import { changesFor, eventsOf, fittingFirstDay, fittingRange, openingDate } from "./events.ts";

/** Move an event to 29 March 2031, 23:00 in Berlin. Summer time begins three hours later. */
function moved(start: unknown, end: unknown) {
  const props = { rows: [{ start, end }], start: "start", end: "end", label: "title" };
  const [event] = eventsOf(props).events;
  const target = new Date(2031, 2, 29, event?.allDay ? 0 : 23);
  return event && Object.values(changesFor(props, event, target));
}

test("a moved event keeps its length and the form of its times", () => {
  const cases = [
    ["2031-01-05", "2031-01-07", ["2031-03-29", "2031-03-31"]],
    ["2031-01-05 09:00", "2031-01-05 17:00", ["2031-03-29 23:00", "2031-03-30 07:00"]],
    [
      "2031-01-05T09:00:00Z",
      "2031-01-05T17:00:00.000000Z",
      ["2031-03-29T22:00:00Z", "2031-03-30T06:00:00.000000Z"],
    ],
    ["2031-01-05T09:00-0330", null, ["2031-03-29T18:30-0330"]],
    ["2031-01-05T09:00:00+05:45", "later", ["2031-03-30T03:45:00+05:45"]],
    [1900000000, "1900003600000", [1932588000, "1932591600000"]],
  ];
  for (const [start, end, expected] of cases) assert.deepEqual(moved(start, end), expected);
});

test("a row with no real start is no event", () => {
  assert.equal(moved("2031-02-30", null), undefined);
  assert.equal(moved(42, null), undefined);
});

test("an event with a duration is as long as that says", () => {
  const minutesOf = (length: unknown, durationUnit?: string, start = "2031-01-05T09:00") => {
    const props = { rows: [{ start, length }], start: "start", duration: "length", label: "" };
    const [event] = eventsOf({ ...props, durationUnit }).events;
    return event.hasEnd ? (+event.end - +event.start) / 60_000 : undefined;
  };
  const lengths = [45, "20", "PT1H30M", "P1DT1M", "1 h 15 min", "2 hours"];
  assert.deepEqual(lengths.map((one) => minutesOf(one)), [45, 20, 90, 1441, 75, 120]);
  assert.deepEqual([minutesOf(1.5, "h"), minutesOf(2, undefined, "2031-01-05")], [90, 2880]);
  for (const one of [null, 0, -5, "P1M", "a while", 1e300]) assert.equal(minutesOf(one), undefined);
});

test("a week starts so that it holds all of one week's events", () => {
  const sunday = 0;
  const firstDay = (...days: number[]) => {
    const rows = days.map((day) => ({ start: `2031-03-${day} 09:00` }));
    return fittingFirstDay(eventsOf({ rows, start: "start", label: "" }).events, sunday);
  };
  // 10 March 2031 is a Monday.
  const found = [
    firstDay(),
    firstDay(10, 15),
    firstDay(15, 16),
    firstDay(14, 17),
    firstDay(10, 20),
  ];
  assert.deepEqual(found, [sunday, sunday, 1, 5, sunday]);
});

test("at the end of a month, the next one opens if it has more events", () => {
  const opening = (...days: string[]) => {
    const props = { rows: days.map((start) => ({ start })), start: "start", label: "" };
    return openingDate(eventsOf(props).events, "month", new Date(2031, 2, 1))?.getMonth();
  };
  assert.equal(opening("2031-03-31", "2031-04-02", "2031-04-20"), 3);
  assert.equal(opening("2031-03-10", "2031-04-02", "2031-04-20"), 2);
});

test("a few events that no week holds open as their month, unless hours are to be picked", () => {
  const range = (needsHours: boolean, ...days: string[]) => {
    const rows = days.map((day) => ({ start: `2031-${day}T09:00` }));
    return fittingRange(eventsOf({ rows, start: "start", label: "" }).events, needsHours);
  };
  assert.equal(range(false, "03-04", "03-12"), "month");
  assert.equal(range(true, "03-04", "03-12"), "week");
  assert.equal(range(false, "03-04", "03-08"), "week");
  assert.equal(range(false, "03-28", "04-06"), "week");
});

test("one field can hold both times of an event, and keeps both when it moves", () => {
  const rows = [{ date: "2031-01-05", time: "09:00–12:30" }];
  const props = { rows, day: "date", start: "time", label: "Shifts" };
  const [event] = eventsOf(props).events;

  assert.equal(+event.end - +event.start, 3.5 * 3_600_000);
  assert.deepEqual(changesFor(props, event, new Date(2031, 0, 6, 14)), {
    date: "2031-01-06",
    time: "14:00–17:30",
  });
});
