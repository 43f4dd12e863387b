// Draws rows as a plan of seats or other places, each in the colour of its status. Choosing one
// shows its buttons, and checks it if it can be.

import { type ReactNode, useState } from "react";
import { t } from "../../language/mod.ts";
import { entriesOf, type Entry, groupedBy, isAmong, labelOf, nameOf } from "../lazy/fields.ts";
import { textOf, valueOf } from "../lazy/fields.ts";
import { RowBody } from "../lazy/plain.tsx";
import { coloursOf, shownFields, stateText, toneIn } from "../lazy/states.ts";
import type { Row, SeatsProps } from "../types.ts";
import { FieldKey } from "./key.tsx";
import "./seats.css";

const MOST_SEATS = 2000;
const MOST_LARGE = 40;
const LEAST_COLUMNS = 4;
const FREE = ["free", "available", "open", "vacant", "empty"];

/** The built-in card adds a checkbox for each row, if an action takes several. */
type Props = SeatsProps & { check?(rows: Row[], single: boolean): ReactNode };

export default function Seats(props: Props) {
  const { status, taken = [] } = props;
  const [openKey, setOpenKey] = useState<string>();
  const entries = entriesOf(props).slice(0, MOST_SEATS);
  const open = entries.find(({ key }) => key === openKey);
  const lines = groupedBy(entries, ({ row }) => lineOf(props, row));
  const longest = Math.max(LEAST_COLUMNS, ...[...lines.values()].map(({ length }) => length));
  const facts = factFields(props, entries);
  const hasMore = props.place
    ? facts.includes(props.title!)
    : longest === LEAST_COLUMNS || facts.some((field) => field !== props.price);
  const isLarge = !!(props.size || props.text || props.note) ||
    hasMore && entries.length <= MOST_LARGE;

  const isTaken = (row: Row) => isAmong(taken, valueOf(row, status));
  const colours = coloursOf(props, status ?? "", (row) => {
    const [value, tone] = [valueOf(row, status), toneIn(props, row, status!)];
    if (isAmong(FREE, value) || typeof value === "boolean" && isAmong(taken, !value)) return "free";
    return isTaken(row) && tone !== "warning" && tone !== "error" ? "grey" : tone;
  });
  const colourOf = (state: string) => `ggui-state-${colours.get(state) ?? "none"}`;
  const states = groupedBy(status ? entries : [], ({ row }) => stateText(props, row, status));

  // A place that other lines have is left empty here, so that the columns stay in line.
  const placeOf = ({ row }: Entry) => Number(valueOf(row, props.place) ?? NaN);
  const places = [...new Set(entries.map(placeOf))];
  const gapsBefore = (one: Entry, previous?: Entry) =>
    places
      .filter((at) =>
        previous && places.length === longest && at > placeOf(previous) && at < placeOf(one)
      )
      .map((at) => <span key={`gap ${at}`} class="ggui-seat" style={{ visibility: "hidden" }} />);

  const seat = ({ row, key }: Entry) => {
    const [name, state] = [nameOf(props, row), stateText(props, row, status)];
    const said = isLarge ? facts.map((field) => factText(props, row, field)).filter(Boolean) : [];
    const text = (
      <>
        <span>{textOf(props, row, props.place) || name}</span>
        {isLarge && state && <b dir="auto">{state}</b>}
        {said.map((fact, at) => <small key={at} dir="auto">{fact}</small>)}
      </>
    );
    const shared = {
      key,
      title: [state, textOf(props, row, props.price)].filter(Boolean).join(", ") || undefined,
      class: `ggui-seat ${status ? colourOf(state) : ""}`,
      "data-taken": isTaken(row) || undefined,
    };
    const isFlag = typeof valueOf(row, status) === "boolean" &&
      isAmong(taken, true) !== isAmong(taken, false);
    const label = isFlag
      ? isTaken(row) ? t("{name}, taken", { name }) : name
      : [name, state].filter(Boolean).join(", ");
    return props.check
      ? (
        <div {...shared} onChange={() => setOpenKey(key)}>
          <div aria-hidden={!isLarge}>{text}</div>
          {props.check([row], true)}
        </div>
      )
      : (
        <button
          {...shared}
          type="button"
          data-ggui-reading
          aria-label={label}
          aria-description={said.join(", ") || undefined}
          aria-pressed={key === openKey}
          onClick={() => setOpenKey(key)}
        >
          {text}
        </button>
      );
  };
  return (
    <>
      {status && (
        <ul class="ggui-legend" aria-label={labelOf(props, status)}>
          {[...states].map(([state, { length }]) => (
            <li key={state} class={colourOf(state)}>
              <bdi>{state || t("{name}: none", { name: labelOf(props, status) })}</bdi> ({length})
            </li>
          ))}
        </ul>
      )}
      <div
        class="ggui-seats"
        data-large={isLarge || undefined}
        data-wordy={facts.length > 2 || undefined}
        style={{ "--columns": `${longest}` }}
        role="group"
        aria-label={props.label}
        tabIndex={0}
      >
        {[...lines].map(([name, seats]) => (
          <div key={name}>
            <small dir="auto">{name}</small>
            {seats.flatMap((one, at) => [...gapsBefore(one, seats[at - 1]), seat(one)])}
          </div>
        ))}
      </div>
      {!isLarge &&
        facts.map((field) => <FieldKey key={field} of={props} field={field} lines={lines} />)}
      {props.rows.length > MOST_SEATS && (
        <p>{t("Only the first {count} seats are shown.", { count: MOST_SEATS })}</p>
      )}
      <div class="ggui-seats-details">
        {open
          ? <RowBody of={props} row={open.row} fields={[status]} />
          : !!(props.check || props.list?.tools?.buttons) && (
            <small>{t("Choose a place on the plan.")}</small>
          )}
      </div>
    </>
  );
}

function lineOf(props: Props, row: Row): string {
  return textOf(props, row, props.row);
}

/** The fields that a place's position, name and colour leave unsaid. */
function factFields(props: Props, entries: Entry[]): string[] {
  const { row, place, status, title, size, text, note, price } = props;
  const isPosition = (field: string) =>
    !!place && entries.every((one) => {
      const [line, at] = [lineOf(props, one.row), textOf(props, one.row, place)];
      return !textOf(props, one.row, field).replace(line, "").replace(at, "").replace(/\W/g, "");
    });
  return [...new Set([text, note, size, ...shownFields(props), price])]
    .filter((field) => field !== undefined)
    .filter((field) => ![row, place ?? title, status].includes(field) && !isPosition(field));
}

/** Who has a place needs no label. */
function factText(props: Props, row: Row, field: string): string {
  const text = textOf(props, row, field);
  const isEvident = [props.text, props.note, props.title].includes(field);
  return text && !isEvident ? `${labelOf(props, field)}: ${text}` : text;
}
