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

/** A change may be a number, an amount such as "+£0.36", or words such as "Rising 3 cm/h". */
function trendOf(change: unknown) {
  const text = `${change}`;
  if (/^(neutral|[^\d\s]{0,4}0[.,0]*(?![\d.,]))/.test(text)) return "neutral";
  if (/^(\p{Sc}?[-−]|[↓▼]|down|fall|decreas)/iu.test(text)) return "down";
  if (/^(\p{Sc}?[+\d]|[↑▲]|up\b|ris(e|ing)|increas)/iu.test(text)) return "up";
}

export function Figures(props: FiguresProps) {
  const text = (row: Row, field?: string) =>
    field && props.formatField ? props.formatField(row, field) : textOf(props, row, field);
  return (
    <div class="ggui-figures" role="group" aria-label={props.label}>
      {entriesOf(props).map(({ row, key }) => {
        const trend = trendOf(valueOf(row, props.trend)) ?? trendOf(valueOf(row, props.change));
        const delta = text(row, props.change) || text(row, props.trend);
        return (
          <div
            key={key}
            data-unjudged={/^(ris|fall)/i.test(delta) || undefined}
            data-less-is-better={props.isLessBetter?.(text(row, props.title)) || undefined}
          >
            <Stat
              label={text(row, props.title)}
              value={text(row, props.value) || "–"}
              delta={delta || undefined}
              trend={trend ?? "neutral"}
            />
            {props.renderRow?.(row)}
          </div>
        );
      })}
    </div>
  );
}
