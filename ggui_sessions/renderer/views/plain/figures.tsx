// Draws rows as headline figures, each with a name, a value and how it has changed.

import { Stat } from "../../kit/summaries.tsx";
import { entriesOf, textOf, valueOf } from "../lazy/fields.ts";
import type { Row, RowsProps } from "../types.ts";
import "./plain.css";

export interface FiguresProps extends RowsProps {
  value?: string;
  change?: string;
  /** A field that holds `up`, `down` or `neutral`. Without one, the change's sign decides. */
  trend?: string;
  /** In place of `formatValue`, for a figure whose unit is in its own row. */
  formatField?(row: Row, field: string): string;
  /** Whether a fall is good news for the figure with this name. */
  isLessBetter?(name: string): boolean;
}

const TRENDS = ["down", "neutral", "up"] as const;

export function Figures(props: FiguresProps) {
  const text = (row: Row, field?: string) =>
    field && props.formatField ? props.formatField(row, field) : textOf(props, row, field);
  return (
    <div class="ggui-figures" role="group" aria-label={props.label}>
      {entriesOf(props).map(({ row, key }) => {
        const sign = Math.sign(parseFloat(`${valueOf(row, props.change)}`.replace("−", "-"))) || 0;
        const trend = TRENDS.find((one) => one === valueOf(row, props.trend)) ?? TRENDS[sign + 1];
        return (
          <div
            key={key}
            data-less-is-better={props.isLessBetter?.(text(row, props.title)) || undefined}
          >
            <Stat
              label={text(row, props.title)}
              value={text(row, props.value) || "–"}
              delta={text(row, props.change) || text(row, props.trend) || undefined}
              trend={trend}
            />
            {props.renderRow?.(row)}
          </div>
        );
      })}
    </div>
  );
}
