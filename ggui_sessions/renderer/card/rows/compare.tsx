// Hands rows, or objects of one shape, to the view that draws them side by side.

import { LazyView } from "../../views/lazy/view.tsx";
import type { Fields } from "../schema/json.ts";
import { Details, type ValueProps } from "../values/value.tsx";
import { Cell } from "./cell.tsx";
import type { DrawingProps } from "./rows.tsx";

export function RowCompare(props: DrawingProps) {
  return <LazyView name="compare" props={{ ...props, Cell }} fields={[]} />;
}

export function Compared({ records }: { records: ValueProps[] }) {
  const label = records.map(({ label }) => label).join(", ");
  const renderRow = (record: Fields) => <Details {...record as unknown as ValueProps} />;
  const props = {
    label,
    rows: records as unknown as Fields[],
    title: "label",
    renderRow,
    records,
    Cell,
  };
  return <LazyView name="compare" props={props} fields={[]} />;
}
