// Draws any JSON value as its view says, and lays out groups of labelled values as a section.

import { Alert, Button, Image, Stat } from "@ggui-ai/design";
import { createContext, type ReactNode, useContext, useState } from "react";
import { isFileReference } from "../../files/channel.ts";
import { t } from "../../language/mod.ts";
import { FileDownload } from "../../views/lazy/files.tsx";
import type { ValueView } from "../../wire/views.ts";
import { Compared } from "../rows/compare.tsx";
import { DRAWINGS } from "../rows/drawings.tsx";
import { Rows } from "../rows/rows.tsx";
import { type Fields, isObject, own } from "../schema/json.ts";
import { fieldView, format, isEmpty, labelOf, type Shown, UNKNOWN } from "./format.ts";
import { Scalar } from "./scalar.tsx";
import { warningOf } from "./vocabulary.ts";
import { MOST_POINTS, Trend } from "./trend.tsx";
import "./values.css";

export interface ValueProps extends Shown {
  label: string;
  /** Its dotted path among the props, by which actions name it. Empty inside a list. */
  path: string;
  /** How many sections it lies in. */
  depth: number;
  inline?: boolean;
}

const AT_ONCE = 50;
const SHORT =
  /^(text|badge|status|number|money|rating|date|time|duration|link|secret|file|lookup|tags|color)$/;
const FIGURE = /^(number|money)$/;
/** Among `figures`, a short text such as "99.95%" or "42 of 47" is one too. */
const LONGEST_FIGURE = 16;

/** Lets a card draw each list itself, to put its actions on the rows. */
export const RowsDrawer = createContext<(props: ValueProps) => ReactNode>((props) => (
  <Rows {...props} />
));

export function Value(props: ValueProps) {
  const { view, value } = props;
  const Drawer = useContext(RowsDrawer) as (props: ValueProps) => ReactNode;
  if (isDrawnAsRows(props)) return <Drawer {...props} />;
  if (view.as === "secret" || !value || typeof value !== "object") return <Scalar {...props} />;
  if (isFileReference(value)) return <FileDownload file={value} />;
  if (isObject(value)) return <Details {...props} />;
  const items = value as unknown[];
  if (items.length && items.every(isFileReference)) {
    return (
      <Gradually all={items}>
        {(some) => (
          <div className="ggui-downloads">
            {some.map((file, at) => <FileDownload key={at} file={file} />)}
          </div>
        )}
      </Gradually>
    );
  }
  if (items.length && items.every(isObject)) return <Rows {...props} view={{ as: "table" }} />;
  if (
    view.line && items.length > 2 && items.length <= MOST_POINTS && items.every(Number.isFinite)
  ) {
    return <Trend view={view.item ?? UNKNOWN} numbers={items as number[]} />;
  }
  const warning = warningOf(props);
  if (warning && !items.length) return <span data-mark={warning}>{t("None")}</span>;
  return (
    <Gradually all={items}>
      {(some) => (
        <ul className={view.as === "tags" ? "card-tags" : "card-list"} data-mark={warning}>
          {some.map((item, at) => (
            <li key={at}>
              <Value {...props} view={view.item ?? UNKNOWN} value={item} path="" inline />
            </li>
          ))}
        </ul>
      )}
    </Gradually>
  );
}

function isDrawnAsRows({ view, value }: Shown): boolean {
  return Object.hasOwn(DRAWINGS, view.as) && !(view.as === "figures" && isObject(value));
}

/** Each field that an object has, in the order of its view, apart from those in `but`. */
export function fieldsOf(
  { view, value, props, path, depth }: ValueProps,
  but: unknown[] = [],
): ValueProps[] {
  const holder = value as Fields;
  return [...new Set([...Object.keys(view.fields ?? {}), ...Object.keys(holder)])]
    .filter((key) => Object.hasOwn(holder, key) && !but.includes(key))
    .map((key) => ({
      view: fieldView(view, key),
      value: holder[key],
      holder,
      props,
      label: labelOf(fieldView(view, key), key),
      path: path && `${path}.${key}`,
      depth,
    }));
}

/** One thing's details, with its picture first. */
export function Details(props: ValueProps) {
  const { view } = props;
  const fields = props.value as Fields;
  const picture = own(fields, view.image ?? "");
  const name = format({ view: UNKNOWN, value: own(fields, view.title ?? "") });
  const hasPicture = typeof picture === "string" && /^(https:\/\/|data:image\/)/i.test(picture);
  const rest = fieldsOf(props, [hasPicture && view.image, !!name && view.title]);
  if (!Object.keys(fields).length) return <span className="card-none">{t("None")}</span>;
  return (
    <div className="card-record" data-pictured={hasPicture || undefined}>
      {hasPicture && <Image src={picture} alt={name || props.label} />}
      <div>
        {name && <p className="card-record-name" dir="auto">{name}</p>}
        {rest.length > 0 && (
          <Gradually all={rest}>
            {(some) => <Section parts={some} tiles={view.as === "figures" && "all"} />}
          </Gradually>
        )}
      </div>
    </div>
  );
}

function Gradually<Item>({ all, children }: { all: Item[]; children(some: Item[]): ReactNode }) {
  const [limit, setLimit] = useState(AT_ONCE);
  if (!all.length) return <span className="card-none">{t("None")}</span>;
  return (
    <>
      {children(all.slice(0, limit))}
      {all.length > limit && (
        <div data-ggui-reading>
          <Button variant="ghost" size="sm" onClick={() => setLimit(limit * 4)}>
            {t("Show more ({count} left)", { count: all.length - limit })}
          </Button>
        </div>
      )}
    </>
  );
}

export function isShown({ view, value }: Shown): boolean {
  const isDrawnEmpty = /^(chat|board|calendar|map)$/.test(view.as);
  return view.as !== "hidden" && (!isEmpty(value) || isDrawnEmpty);
}

/**
 * Lays out labelled values. Short ones are grouped, and with `tiles` numbers become large tiles.
 */
export function Section(
  { parts, tiles: mayTile }: { parts: ValueProps[]; tiles?: boolean | "all" },
) {
  const shown = parts.filter(isShown);
  const short = shown.filter(({ view, value }) =>
    SHORT.test(view.as) && (view.as === "tags" || typeof value !== "object")
  );
  const figures = short.filter(({ view, value }) =>
    mayTile && FIGURE.test(view.as) ||
    mayTile === "all" && /^(text|time|duration)$/.test(view.as) &&
      `${value}`.length <= LONGEST_FIGURE
  );
  // One figure among facts stands out there, and needs no row to itself.
  const tiles = figures.length === 1 && short.length > 1 ? [] : figures;
  const facts = short.filter((part) => !tiles.includes(part));
  const isAlone = shown.filter((part) => !short.includes(part) && part.label).length === 1;
  const records = shown.filter(({ view, value }) => view.compared && isObject(value));

  const draw = (part: ValueProps) => {
    if (records.length > 1 && records.includes(part)) {
      return part === records[0] && <Compared key="compared" records={records} />;
    }
    if (part === tiles[0]) {
      return (
        <div className="card-tiles" key="tiles">
          {tiles.map((one, at) => <Stat key={at} label={one.label} value={<Scalar {...one} />} />)}
        </div>
      );
    }
    if (part === facts[0]) {
      return (
        <dl className="card-facts" key="facts">
          {facts.map((fact, at) => <Fact key={at} {...fact} isFigure={figures.includes(fact)} />)}
        </dl>
      );
    }
    return !short.includes(part) && (
      <Block key={`.${part.path || part.label}`} {...part} isAlone={isAlone} />
    );
  };
  const hasBlocks = shown.some((part) => !short.includes(part) && isTitled(part));
  return <div className="card-section" data-blocks={hasBlocks || undefined}>{shown.map(draw)}</div>;
}

function isTitled({ label, view }: ValueProps): boolean {
  return !!label && !/^(alert|progress|image)$/.test(view.as);
}

function Fact({ isFigure, ...props }: ValueProps & { isFigure: boolean }) {
  const text = format(props);
  return (
    <div
      data-figure={isFigure || undefined}
      data-wide={text.length > 22 || /\S{15}/.test(text) || undefined}
    >
      <dt dir="auto">{props.label}</dt>
      <dd>
        <Value {...props} />
      </dd>
    </div>
  );
}

function Block({ isAlone, ...props }: ValueProps & { isAlone: boolean }) {
  const { view, label, depth } = props;
  if (view.as === "alert") {
    const inside: ValueView = view.item ?? { as: "prose" };
    return (
      <Alert variant={view.tone}>
        <Value {...props} view={inside} depth={depth + 2} />
      </Alert>
    );
  }
  if (!isTitled(props)) return <Value {...props} />;
  // The card's own heading names its one board, chat or checklist well enough.
  const isUnnamed = isAlone && depth === 0 && view.label === undefined &&
    /^(board|chat|checklist|calendar|gallery|map|diff|steps|timeline|tree|figures)$/.test(view.as);
  return (
    <Titled label={label} depth={depth} look={view.as} unseen={isUnnamed}>
      <Value {...props} depth={depth + 1} />
    </Titled>
  );
}

interface TitledProps {
  label: string;
  depth?: number;
  look?: string;
  /** Keeps the heading for screen readers alone. */
  unseen?: boolean;
  aside?: ReactNode;
  children: ReactNode;
}

export function Titled({ label, depth = 0, look, unseen, aside, children }: TitledProps) {
  const Heading = `h${Math.min(depth + 2, 6)}` as "h2";
  return (
    <div className="card-block" data-look={look}>
      <div className={unseen ? "ggui-unseen" : "card-block-head"}>
        <Heading dir="auto">{label}</Heading>
        {aside}
      </div>
      {children}
    </div>
  );
}
