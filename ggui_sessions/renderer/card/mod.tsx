// The built-in card: draws any contract's props, context, streams and actions, as its view says.

import { Card } from "@ggui-ai/design";
import type { ValueView } from "../wire/views.ts";
import { ActionBar } from "./actions/bar.tsx";
import { OnRows } from "./actions/entries.tsx";
import { ActionList } from "./actions/list.tsx";
import { Refusals } from "./actions/refusals.tsx";
import { ContextControls } from "./context.tsx";
import { EntriesDrawer } from "./form/field.tsx";
import { type Action, CardModel, type Model, useModel } from "./model.ts";
import { DRAWINGS } from "./rows/drawings.tsx";
import { type Fields, own } from "./schema/json.ts";
import { Channel } from "./streams/channel.tsx";
import { format, labelOf } from "./values/format.ts";
import { Scalar } from "./values/scalar.tsx";
import { isShown, RowsDrawer, Section, type ValueProps } from "./values/value.tsx";
import "./card.css";

const SAYS_NOTHING = /^(submit|send|save|ok|go|done|continue|next|confirm|apply)$/i;

export default function BuiltInCard(values: Fields) {
  const model = useModel(values);
  const { title, subtitle, status, opening, data } = placeProps(model);
  const heading = title ? format(title) : model.view.title;
  const inBar = (...kinds: string[]) => model.actions.filter(({ view }) => kinds.includes(view.as));
  const searches = inBar("search");
  const [main, ...otherForms] = inBar("form", "steps");
  const slots = model.slots.filter(({ view }) => /^(control|filter|sort|search)$/.test(view.as));

  // Beside a list, controls go above it, unless all of them are for writing.
  const controlsFirst =
    Object.values(model.view.props ?? {}).some(({ as }) => Object.hasOwn(DRAWINGS, as)) &&
    slots.some(({ schema }) => schema["x-control"] !== "textarea" && schema.type !== "object");
  const refresh = inBar("refresh");
  const isApplied = slots.some(({ schema }) => schema["x-control"] !== "textarea");
  const closing = inBar("button", "pick", "form", "steps", ...isApplied ? [] : ["refresh"])
    .filter((action) => !otherForms.includes(action));
  const controls = (
    <ContextControls slots={slots}>
      {isApplied && refresh.length > 0 && <ActionBar actions={refresh} />}
    </ContextControls>
  );
  // A form that is all that the card holds is named by the card's own heading.
  const isOnePart = data.length > 0 || otherForms.length > 0;
  const headingOf = (action?: Action) =>
    isOnePart && action?.view.as === "form" && action.asks.length > 1 && action.label !== heading &&
      !SAYS_NOTHING.test(action.label) &&
      ![...action.asks, ...action.node.fields].some(({ schema }) =>
        schema["x-rows"] || schema["x-control"] === "order"
      )
      ? action.label
      : undefined;
  const alone = (action: Action) => (
    <ActionBar key={action.key} actions={[action]} main={action} heading={headingOf(action)} />
  );

  return (
    <CardModel.Provider value={model}>
      <RowsDrawer.Provider value={ActionList}>
        <EntriesDrawer.Provider value={OnRows}>
          <Card className={model.view.large ? "card card-large" : "card"}>
            {(heading || subtitle || status) && (
              <div className="card-head">
                {heading && <h1 dir="auto">{heading}</h1>}
                {status && <Scalar {...status} />}
                {subtitle && <p className="card-lead" dir="auto">{format(subtitle)}</p>}
              </div>
            )}
            <Section parts={opening} />
            {searches.map(alone)}
            {controlsFirst && controls}
            <Section parts={data} tiles />
            {Object.entries(model.view.streams ?? {}).map(([name, view]) =>
              view.into === undefined && view.as !== "hidden" && (
                <Channel key={name} name={name} view={view} />
              )
            )}
            {!controlsFirst && controls}
            {closing.length > 0 && (
              <ActionBar actions={closing} main={main} heading={headingOf(main)} />
            )}
            {otherForms.map(alone)}
            <Refusals />
            <div className="card-nothing" />
          </Card>
        </EntriesDrawer.Provider>
      </RowsDrawer.Provider>
    </CardModel.Provider>
  );
}

/** The heading's parts, then alerts, a picture and the card's own words, and then the data. */
function placeProps({ view: card, slots, sources: { props } }: Model) {
  const streamed = Object.values(card.streams ?? {}).filter(({ into }) => into === "");
  const views: Record<string, ValueView> = Object.assign(
    { ...card.props },
    ...streamed.map(({ fields }) => fields),
  );
  const onOtherTabs = slots.flatMap(({ view: { shows = {} }, value }) => {
    const open = own(shows, `${value}`);
    return open ? Object.values(shows).flat().filter((path) => !open.includes(path)) : [];
  });
  const all = Object.entries(views).filter(([path]) => !onOtherTabs.includes(path)).map(
    ([path, view]): ValueProps => {
      const label = labelOf(view, path);
      return { view, value: own(props, path), holder: props, props, label, path, depth: 0 };
    },
  ).filter((part) =>
    isShown(part) && !(part.view.into && part.view.as === "map") && !part.view.inForm
  );
  const [title, subtitle, status] = ["title", "subtitle", "status"]
    .map((kind) => all.find(({ view }) => view.as === kind));
  const rest = all.filter((part) => ![title, subtitle, status].includes(part));
  const dataAt = rest.findIndex(({ view, label }) =>
    label && view.as !== "alert" && view.as !== "image"
  );
  const opening = [
    ...rest.filter(({ view }) => view.as === "alert"),
    ...rest.filter(({ view }) => view.as === "image").slice(0, 1),
    ...rest.slice(0, dataAt < 0 ? undefined : dataAt).filter(({ view, label }) =>
      !label && view.as !== "alert"
    ),
  ];
  return { title, subtitle, status, opening, data: rest.filter((part) => !opening.includes(part)) };
}
