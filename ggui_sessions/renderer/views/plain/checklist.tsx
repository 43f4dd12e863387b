// Rows with a checkbox each. A tick calls `onChange(row, {[done]: true})`.

import { Checkbox } from "../../kit/choices.tsx";
import { Progress } from "../../kit/feedback.tsx";
import { stepStateOf } from "../../card/values/vocabulary.ts";
import { t } from "../../language/mod.ts";
import { entriesOf, nameOf, textOf, valueOf } from "../lazy/fields.ts";
import type { Row, RowsProps } from "../types.ts";
import "./plain.css";

export interface ChecklistProps extends RowsProps {
  done: string;
  /** Draws switches, for things that are on or off and never done. */
  switches?: boolean;
  /** What a ticked row is, such as "present", if it is not done. It is then not struck out. */
  counts?: string;
  /** Whether this row's box can be changed from what it is now. */
  canChange?(row: Row): boolean;
  /** Says which rows are ticked, in place of their `done` field. */
  isTicked?(row: Row): boolean;
}

export function Checklist(props: ChecklistProps) {
  const { done, switches, counts, onChange, canChange = () => true } = props;
  const entries = entriesOf(props);
  const isDone = props.isTicked ?? ((row: Row) => stepStateOf(valueOf(row, done)) === "done");
  const count = props.rows.filter(isDone).length;
  return (
    <div class="ggui-checklist" data-fixed={!onChange && !switches || undefined}>
      {switches && <div class="ggui-checklist-count">{props.labelOf?.(done)}</div>}
      <div class="ggui-checklist-count" hidden={switches}>
        <Progress
          value={count}
          max={entries.length}
          size="sm"
          label={counts ? `${props.label} ${counts}` : t("{name} done", { name: props.label })}
        />
        <span>
          {counts
            ? `${t("{part} of {total}", { part: count, total: entries.length })} ${counts}`
            : t("{count} of {total} done", { count, total: entries.length })}
        </span>
      </div>
      <ul aria-label={props.label}>
        {entries.map(({ row, key }) => (
          <li
            key={key}
            data-done={isDone(row) && !switches && !counts || undefined}
            data-pending={props.isPending?.(row) || undefined}
          >
            <Checkbox
              role={switches ? "switch" : undefined}
              label={nameOf(props, row)}
              checked={isDone(row)}
              disabled={!onChange || !canChange(row)}
              onChange={(checked: boolean) => onChange?.(row, { [done]: checked })}
            />
            {/* A box cannot tell "failed" from "waiting". */}
            {typeof valueOf(row, done) === "string" && !isDone(row) && (
              <small>{textOf(props, row, done)}</small>
            )}
            {props.renderRow?.(row)}
          </li>
        ))}
      </ul>
    </div>
  );
}
