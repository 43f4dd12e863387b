// Draws rows as a timeline of events, or as the steps of a plan.

import { Progress } from "@ggui-ai/design";
import { type StepState, stepStateOf, toneOf } from "../../card/values/vocabulary.ts";
import { t } from "../../language/mod.ts";
import { entriesOf, labelOf, textOf, valueOf } from "../lazy/fields.ts";
import { momentOf } from "../lazy/times.ts";
import type { Row, RowsProps } from "../types.ts";
import "./timeline.css";

export interface TimelineProps extends RowsProps {
  time: string;
  /** The colour of a row's mark. Without this, any of its values that is a status gives it. */
  toneOf?(row: Row): string | undefined;
}

/** It runs the way that its rows mostly do. Rows with no time come last. */
export function Timeline(props: TimelineProps) {
  const toneOfRow = props.toneOf ?? ((row) => Object.values(row).map(toneOf).find(Boolean));
  const entries = entriesOf(props)
    .map((entry) => ({ ...entry, at: momentOf(valueOf(entry.row, props.time))?.date.getTime() }));
  const timed = entries.filter(({ at }) => at !== undefined);
  const direction = timed.length && timed[0].at! > timed.at(-1)!.at! ? -1 : 1;
  timed.sort((a, b) => direction * (a.at! - b.at!));
  return (
    <ol class="ggui-line" aria-label={props.label}>
      {[...timed, ...entries.filter(({ at }) => at === undefined)].map(({ row, key }) => (
        <li key={key} data-tone={toneOfRow(row)}>
          <span class="ggui-line-mark" />
          <div>
            <p class="ggui-row-title">
              <bdi>{textOf(props, row, props.title)}</bdi>
              <small>{whenOf(props, row)}</small>
            </p>
            {props.renderRow?.(row)}
          </div>
        </li>
      ))}
    </ol>
  );
}

/** A bare number, such as the minute of a match, follows the name of its field. */
function whenOf(props: TimelineProps, row: Row): string {
  const text = textOf(props, row, props.time);
  return /^\d{1,3}$/.test(text) ? `${labelOf(props, props.time)} ${text}` : text;
}

export interface StepsProps extends RowsProps {
  status?: string;
  /** The id or title of the step under way, or its index, for steps that have no status. */
  current?: unknown;
}

const MARKS: Record<StepState, string> = { done: "✓", running: "", failed: "✕", skipped: "–" };

export function Steps(props: StepsProps) {
  const { rows, status, current } = props;
  const named = rows.findIndex((row) =>
    [props.id, props.title].some((field) => field && `${valueOf(row, field)}` === `${current}`)
  );
  const at = named < 0 && typeof current === "number" ? current : named;
  const stateOf = (row: Row, index: number): StepState | undefined => {
    if (valueOf(row, status) !== undefined) return stepStateOf(valueOf(row, status));
    return index < at ? "done" : index === at ? "running" : undefined;
  };
  const said = (row: Row) => `${valueOf(row, status)}`;
  const states = rows.map(stateOf);
  const finished = states.filter((state) => state === "done" || state === "skipped").length;
  return (
    <div class="ggui-checklist">
      {(status || at >= 0) && (
        <div class="ggui-checklist-count">
          <Progress
            value={finished}
            max={rows.length}
            size="sm"
            label={t("{name} done", { name: props.label })}
          />
          <span>{t("{count} of {total} done", { count: finished, total: rows.length })}</span>
        </div>
      )}
      <ol class="ggui-line" data-steps aria-label={props.label}>
        {entriesOf(props).map(({ row, key }, index) => {
          const state = states[index];
          const isFlag = typeof valueOf(row, status) === "boolean";
          // The step that a person has reached waits for them, and must not look busy.
          const isWaiting = state === "running" && /^(current|next|now)$/i.test(said(row));
          return (
            <li
              key={key}
              data-state={isWaiting ? "current" : state}
              aria-current={state === "running" ? "step" : undefined}
            >
              <span class="ggui-line-mark" aria-hidden="true">
                {state && !isWaiting ? MARKS[state] : index + 1}
              </span>
              <div>
                <p class="ggui-row-title">
                  <bdi>{textOf(props, row, props.title)}</bdi>
                  <small class={isFlag || !status ? "ggui-unseen" : undefined}>
                    {isFlag || !status ? state : textOf(props, row, status)}
                  </small>
                </p>
                {props.renderRow?.(row)}
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
