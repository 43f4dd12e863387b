// Draws a list inside the form that puts it in order, with each row's facts and buttons.

import { useContext, useMemo } from "react";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import type { FieldProps } from "../form/field.tsx";
import { OrderField } from "../form/order.tsx";
import { CardModel } from "../model.ts";
import { RowFacts } from "../rows/facts.tsx";
import { rowsOf } from "../rows/reshape.ts";
import { own } from "../schema/json.ts";
import type { RowsKeyword } from "./entries.tsx";
import { useGestures } from "./gestures.ts";
import { useRowActions } from "./rows.tsx";

export function OrderOnRows(props: FieldProps & { label: string }) {
  const { on, column, place } = props.node.schema["x-rows"] as RowsKeyword;
  const { view: card, sources, actions: all } = useContext(CardModel);
  const [given, value] = [own(card.props, on) ?? { as: "list" }, own(sources.props, on)];
  const view = useMemo(
    () => ({
      ...given,
      as: "list",
      time: undefined,
      fields: { ...given.fields, [place ?? ""]: { as: "hidden" } },
    }),
    [given, place],
  );
  const list = { view, value, props: sources.props, label: props.label, path: on, depth: 1 };
  const rows = useMemo(() => rowsOf(view, value, sources.props), [view, value]);
  const actions = all.filter(({ view }) => view.on === on);
  const { tools, detachedForms } = useRowActions(list, rows, actions, useGestures(view, rows, []));
  const bodyOf = (id: unknown) => {
    const row = rows.find((one) => plainText(valueOf(one, column)) === plainText(id));
    return row && <RowFacts list={{ ...list, tools }} row={row} />;
  };
  return (
    <>
      {detachedForms}
      <OrderField {...props} bodyOf={bodyOf} />
    </>
  );
}
