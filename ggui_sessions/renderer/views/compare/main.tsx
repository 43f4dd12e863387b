// Draws records side by side, with a column for each and a line for each of their fields.

import type { ComponentType, ReactNode } from "react";
import type { DrawingProps } from "../../card/rows/rows.tsx";
import { format } from "../../card/values/format.ts";
import type { ValueProps } from "../../card/values/value.tsx";
import { useWidth } from "../../kit/width.ts";
import { t } from "../../language/mod.ts";
import { nameOf, valueOf } from "../lazy/fields.ts";
import { linesOf } from "./lines.ts";
import "./compare.css";

const PHONE_WIDTH = 460; // As in compare.css.
const FIT_ON_A_PHONE = 3;
/** About this many letters fill a line of a phone. */
const LETTERS_IN_A_LINE = 34;
const LONGEST_REMARK = 240;

/** It is given either a list's rows, or `records` that each have a view of their own. */
interface CompareProps extends DrawingProps {
  records?: ValueProps[];
  Cell: ComponentType<ValueProps>;
}

interface Column {
  key: string;
  record: ValueProps;
  check?: ReactNode;
  buttons?: ReactNode;
  detail?: ReactNode;
}

export default function Compare(props: CompareProps) {
  const [box, width] = useWidth<HTMLDivElement>();
  const columns = columnsOf(props);
  const title = props.records ? undefined : props.title;
  const lines = linesOf(columns.map(({ record }) => record), [title]);
  const hasPassages = lines.some(({ cells }) => cells.some(isPassage));
  const isCrowded = columns.length > FIT_ON_A_PHONE;
  const fitting = hasPassages ? 1 : isCrowded ? Math.ceil(columns.length / 2) : FIT_ON_A_PHONE;
  const abreast = width && width < PHONE_WIDTH ? fitting : columns.length;
  const parts = columns.flatMap((_, at) => at % abreast ? [] : [columns.slice(at, at + abreast)]);
  return (
    <div class="ggui-compare" ref={box} data-passages={hasPassages || undefined}>
      {parts.map((part, at) => (
        <Columns
          key={at}
          {...props}
          columns={part}
          lines={lines.map((line) => ({
            ...line,
            cells: line.cells.slice(at * abreast, (at + 1) * abreast),
          }))}
        />
      ))}
    </div>
  );
}

function isPassage({ view, value }: ValueProps): boolean {
  return /^(prose|document|code)$/.test(view.as) && `${value}`.length > LONGEST_REMARK;
}

function columnsOf(props: CompareProps): Column[] {
  const { records, rows, list, keys } = props;
  return records?.map((record, at) => ({ key: `${at}`, record })) ?? rows.map((row, at) => {
    const { view, tools, depth } = list;
    const isNamed = (valueOf(row, view.title) ?? valueOf(row, view.id)) !== undefined;
    const name = isNamed ? nameOf(props, row) : `${at + 1}`;
    const isBare = isNamed && /^[\d.,]+$/.test(name);
    const label = isBare ? `${props.labelOf!(view.title ?? view.id!)} ${name}` : name;
    return {
      key: keys.get(row)!,
      record: { view, value: row, label, props: list.props, path: "", depth, inline: true },
      check: tools?.check?.([row], true),
      buttons: tools?.buttons?.(row),
      detail: tools?.detail?.(row),
    };
  });
}

function Columns(props: CompareProps & { columns: Column[]; lines: ReturnType<typeof linesOf> }) {
  const { columns, lines, Cell } = props;
  const room = LETTERS_IN_A_LINE / columns.length;
  // On a phone, values that would break inside a word or run to many lines go one under another.
  const needsWidth = (cell: ValueProps) => {
    const text = /^(image|file)$/.test(cell.view.as) ? "" : format(cell);
    return /^(table|bullets)$/.test(cell.view.as) || text.length > 5 * room ||
      text.split(/[\s-]/).some((word) => word.length > room);
  };
  return (
    <>
      <table aria-label={props.label} style={{ "--count": `${columns.length}` }}>
        <thead>
          <tr>
            <td />
            {columns.map(({ key, record, check }) => (
              <th key={key} scope="col">
                <div>
                  {check}
                  <bdi>{record.label}</bdi>
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ key, label, cells, isSame }) => (
            <tr
              key={key}
              data-same={isSame || undefined}
              data-long={columns.length > 1 && cells.some(needsWidth) || undefined}
            >
              <th scope="row">
                <bdi class={cells[0].view.as === "image" ? "ggui-unseen" : undefined}>{label}</bdi>
                {" "}
                {isSame && <small>{t("same")}</small>}
              </th>
              {cells.map((cell, at) => (
                <td key={columns[at].key} data-name={columns[at].record.label}>
                  <div>
                    <Cell {...cell} />
                  </div>
                </td>
              ))}
            </tr>
          ))}
          {columns.some(({ buttons }) => buttons) && (
            <tr class="ggui-compare-buttons" data-long={columns.length > 2 || undefined}>
              <th scope="row">
                <span class="ggui-unseen">{t("Actions")}</span>
              </th>
              {columns.map(({ key, record, buttons }) => (
                <td key={key} data-name={record.label}>{buttons}</td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
      {columns.map(({ key, record, detail }) =>
        detail && (
          <div key={key} class="ggui-compare-detail">
            <strong dir="auto">{record.label}</strong>
            {detail}
          </div>
        )
      )}
    </>
  );
}
