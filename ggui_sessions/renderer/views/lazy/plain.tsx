// Rows as a plain list: those that do not fit their view, or all while it cannot be drawn.

import { useState } from "react";
import { Pagination } from "@ggui-ai/design";
import type { Row, RowsProps } from "../types.ts";
import { entriesOf, labelOf, textOf } from "./fields.ts";

const PAGE = 20;

interface PlainProps extends RowsProps {
  /** The fields that the view would have drawn, which `renderRow` therefore leaves out. */
  fields?: (string | undefined)[];
  heading?: string;
}

export function PlainRows({ fields = [], heading, ...props }: PlainProps) {
  const [wanted, setPage] = useState(1);
  const entries = entriesOf(props);
  const pages = Math.ceil(entries.length / PAGE);
  const page = Math.min(wanted, pages);
  const name = heading ? `${props.label}: ${heading}` : props.label;
  return pages > 0 && (
    <div class="ggui-plain">
      {heading && <p>{heading}</p>}
      <ul aria-label={name}>
        {entries.slice((page - 1) * PAGE, page * PAGE).map(({ row, key }) => (
          <li key={key}>
            <RowBody of={props} row={row} fields={fields} />
          </li>
        ))}
      </ul>
      {pages > 1 && (
        <Pagination
          aria-label={`Pages of ${name}`}
          currentPage={page}
          totalPages={pages}
          onPageChange={setPage}
        />
      )}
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
      {of.isPending?.(row) && <span class="ggui-unseen">Waiting for an answer.</span>}
      <div class="ggui-row-content">{of.renderRow?.(row)}</div>
    </>
  );
}
