// Draws rows as a seating plan. Choosing a seat shows its details, and checks it if it can be.

import { type ReactNode, useState } from "react";
import { t } from "../../language/mod.ts";
import {
  entriesOf,
  type Entry,
  groupedBy,
  isAmong,
  labelOf,
  nameOf,
  textOf,
  valueOf,
} from "../lazy/fields.ts";
import { RowBody } from "../lazy/plain.tsx";
import type { Row, SeatsProps } from "../types.ts";
import "./seats.css";

const MOST_SEATS = 2000;
const MOST_PRICES = 12;
const MOST_NAMED = 26;

/** The built-in card adds a checkbox for each row, if an action takes several. */
type Props = SeatsProps & { check?(rows: Row[], single: boolean): ReactNode };

export default function Seats(props: Props) {
  const [openKey, setOpenKey] = useState<string>();
  const entries = entriesOf(props).slice(0, MOST_SEATS);
  const open = entries.find(({ key }) => key === openKey);
  const lines = groupedBy(entries, ({ row }) => textOf(props, row, props.row));
  const isTaken = (row: Row) => isAmong(props.taken ?? [], valueOf(row, props.status));
  const priceOf = (row: Row) => textOf(props, row, props.price);
  // A line whose free seats all cost the same is named in place of them.
  const priced = [...lines].flatMap(([line, seats]) => {
    const free = seats.filter(({ row }) => !isTaken(row) && priceOf(row))
      .map(({ row }) => ({ name: nameOf(props, row), price: priceOf(row) }));
    const isOnePrice = line && new Set(free.map(({ price }) => price)).size === 1;
    return isOnePrice ? [{ name: line, price: free[0].price }] : free;
  });
  const prices = [...groupedBy(priced, ({ price }) => price)];
  const seat = ({ row, key }: Entry) => {
    const name = nameOf(props, row);
    const size = textOf(props, row, props.size);
    const texts = [props.text, props.note].map((field) => textOf(props, row, field));
    const facts = [size && `${labelOf(props, props.size!)} ${size}`, ...texts].filter(Boolean);
    const text = (
      <>
        <span>{textOf(props, row, props.place) || name}</span>
        {facts.map((fact, at) => <small key={at} dir="auto">{fact}</small>)}
      </>
    );
    const shared = {
      key,
      title: priceOf(row) || undefined,
      class: "ggui-seat",
      "data-taken": isTaken(row) || undefined,
    };
    return props.check
      ? (
        <div {...shared} onChange={() => setOpenKey(key)}>
          <div aria-hidden="true">{text}</div>
          {props.check([row], true)}
        </div>
      )
      : (
        <button
          {...shared}
          type="button"
          data-ggui-reading
          aria-label={isTaken(row) ? t("{name}, taken", { name }) : name}
          aria-description={facts.join(", ") || undefined}
          aria-pressed={key === openKey}
          onClick={() => setOpenKey(key)}
        >
          {text}
        </button>
      );
  };
  return (
    <>
      <div
        class="ggui-seats"
        data-large={props.size || props.text || props.note}
        role="group"
        aria-label={props.label}
        tabIndex={0}
      >
        {[...lines].map(([name, seats]) => (
          <div key={name}>
            <small dir="auto">{name}</small>
            {seats.map(seat)}
          </div>
        ))}
      </div>
      {prices.length > 0 && prices.length <= MOST_PRICES && (
        <ul class="ggui-seats-prices">
          <li>{labelOf(props, props.price!)}</li>
          {prices.map(([price, places]) => (
            <li key={price}>
              <bdi>
                {places.slice(0, MOST_NAMED).map(({ name }) => name).join(", ")}
                {places.length > MOST_NAMED && "…"}
              </bdi>{" "}
              <b>{price}</b>
            </li>
          ))}
        </ul>
      )}
      {props.rows.length > MOST_SEATS && (
        <p>{t("Only the first {count} seats are shown.", { count: MOST_SEATS })}</p>
      )}
      <div class="ggui-seats-details">
        {open ? <RowBody of={props} row={open.row} fields={[props.status]} /> : props.status &&
          <small>{t("Choose a seat. Those that are struck out are taken.")}</small>}
      </div>
    </>
  );
}
