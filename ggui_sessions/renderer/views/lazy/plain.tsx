// Draws rows as a plain list: the fallback for rows that a view cannot place, or if it fails to
// load.

import { t } from "../../language/mod.ts";
import type { Row, RowsProps } from "../types.ts";
import { entriesOf, labelOf, textOf } from "./fields.ts";
import { usePages } from "./pages.tsx";

const PAGE = 20;

interface PlainProps extends RowsProps {
  /** The fields that the view would have drawn, which `renderRow` therefore leaves out. */
  fields?: (string | undefined)[];
  heading?: string;
}

export function PlainRows({ fields = [], heading, ...props }: PlainProps) {
  const name = heading ? `${props.label}: ${heading}` : props.label;
  const { listed, pager } = usePages(entriesOf(props), PAGE, name);
  return listed.length > 0 && (
    <div class="ggui-plain">
      {heading && <p>{heading}</p>}
      <ul aria-label={name}>
        {listed.map(({ row, key }) => (
          <li key={key}>
            <RowBody of={props} row={row} fields={fields} />
          </li>
        ))}
      </ul>
      {pager}
    </div>
  );
}

/** A row's title, the given fields, and what the view's user draws for it. */
export function RowBody(
  { of, row, fields = [] }: { of: RowsProps; row: Row; fields?: PlainProps["fields"] },
) {
  const title = textOf(of, row, of.title);
  return (
    <>
      {title && <strong class="ggui-row-title" dir="auto">{title}</strong>}
      {[...new Set(fields)].map((field) => {
        const text = field !== of.title && textOf(of, row, field);
        return text && (
          <div key={field} class="ggui-row-field" dir="auto">
            <span>{labelOf(of, field!)}</span> {text}
          </div>
        );
      })}
      <RowContent of={of} row={row} />
    </>
  );
}

export function RowContent({ of, row }: { of: RowsProps; row: Row }) {
  return (
    <>
      {of.isPending?.(row) && <span class="ggui-unseen">{t("Waiting for an answer.")}</span>}
      <div class="ggui-row-content">{of.renderRow?.(row)}</div>
    </>
  );
}
