// Binds an action to what it is about, such as one row. That gives the fields that the card fills
// in itself, and the initial values and choices of the form that asks for the rest.

import { type Delivery, type Schema, validate } from "@ggui-ai/wire";
import type { Choices } from "../../wire/views.ts";
import { isAmong, plainText, valueOf } from "../../views/lazy/fields.ts";
import { isoMoment } from "../../views/lazy/times.ts";
import type { Action } from "../model.ts";
import { listOf, rowsOf, withChanges } from "../rows/reshape.ts";
import { type Fields, isObject } from "../schema/json.ts";
import { distinct } from "../schema/options.ts";
import { type SchemaNode, SUGGESTED } from "../schema/schema-node.ts";
import { optionLabel } from "../schema/words.ts";
import { fieldView, format, formatDate } from "../values/format.ts";
import {
  asField,
  fieldAt,
  generatedValue,
  isGenerated,
  read,
  type Sources,
  WHOLE,
} from "./sources.ts";

export interface BoundAction {
  action: Action;
  sources: Sources;
  /** The fields that the card fills in, by their dotted paths. */
  fixed: Fields;
  /** The latest sending of this action with these fields. */
  delivery?: Delivery;
  /** The key of a form that is open beside this one. Its typed texts start the same fields here. */
  beside?: string;
  /** The label of that form's button, if it holds changes that this action would leave behind. */
  unsent?: string;
}

const STAND_IN_ID = "00000000-0000-4000-8000-000000000000";

export function bindAction(
  action: Action,
  sources: Sources,
  delivery = action.deliveries.at(-1),
): BoundAction {
  const fixed: Fields = {};
  for (const [path, view] of Object.entries(action.view.fields ?? {})) {
    const field = fieldAt(action.node, path);
    if ("value" in view) fixed[path] = view.value;
    // The time and the new id are placeholders until sending, so that the draft's key is stable.
    else if (isGenerated(view.from)) {
      fixed[path] = generatedValue(view.from!, field, new Date(0), STAND_IN_ID);
    } else if (view.from && view.from !== "ask") {
      // A place that is being edited keeps its point until another one is picked.
      const value = read(view.from, sources) ?? (view.initial && read(view.initial, sources));
      fixed[path] = asField(field, value);
    }
  }
  return { action, sources, fixed, delivery };
}

export function appliesTo({ view }: Action, row: Fields): boolean {
  return !Object.entries(view.unless ?? {}).some(([field, values]) =>
    isAmong(values, valueOf(row, field))
  );
}

/** Whether everything that the card must fill in is there, and is a value that its field allows. */
export function canSend({ action, fixed }: BoundAction): boolean {
  return Object.entries(fixed).every(([path, value]) => {
    const field = fieldAt(action.node, path);
    return value === undefined
      ? field?.required === false
      : !validate(field?.schema ?? {}, value).length;
  });
}

/** The payload of an action that has nothing to ask. */
export function payloadOf({ action: { node }, fixed }: BoundAction): unknown {
  if (WHOLE in fixed) return fixed[WHOLE];
  const constants = (group: SchemaNode): Fields =>
    Object.fromEntries(group.fields.flatMap((field) => {
      if (field.kind === "const") return [[field.key, field.options[0].value]];
      return field.kind === "object" && field.required ? [[field.key, constants(field)]] : [];
    }));
  if (node.kind !== "object") return node.kind === "const" ? node.options[0].value : undefined;
  return withChanges(constants(node), fixed);
}

/** The values that its form starts from, if it has any. */
export function initialOf({ action, sources }: BoundAction): unknown {
  const starts = Object.entries(action.view.fields ?? {}).flatMap(([path, { initial }]) => {
    const value = initial && read(initial, sources);
    return initial && value !== undefined
      ? [[path, asField(fieldAt(action.node, path), value)]]
      : [];
  });
  const values = Object.fromEntries(starts);
  return WHOLE in values ? values[WHOLE] : starts.length ? withChanges({}, values) : undefined;
}

/** The action's schema, with the choices that the props or the row list. */
export function schemaOf({ action, sources }: BoundAction): Schema {
  const views = action.view.fields ?? {};
  const rewritten = (node: SchemaNode, path: string, written: Schema): Schema => {
    if (Object.hasOwn(views, path) && views[path].choices) {
      return withChoices(node, views[path], sources) ?? written;
    }
    const prefix = path && `${path}.`;
    const hasChoices = Object.keys(views).some((key) =>
      key.startsWith(prefix) && views[key].choices
    );
    if (!hasChoices || !node.fields.length) return written;
    const properties = node.fields.map((field) => [
      field.key,
      rewritten(field, prefix + field.key, node.schema.properties![field.key]),
    ]);
    return { ...node.schema, properties: Object.fromEntries(properties) };
  };
  return rewritten(action.node, WHOLE, action.schema);
}

function titleText(title: unknown): string {
  return isoMoment(title) && formatDate(title) || plainText(title);
}

/** The field's schema with choices read from a list. With `other`, any value can still be typed. */
export function withChoices(
  field: SchemaNode,
  view: Choices,
  sources: Sources,
): Schema | undefined {
  const many = field.schema.type === "array";
  const single = many ? field.item : field;
  const seen = new Set<string>();
  const held = view.among?.map((key) => read(`${view.choices}.${key}`, sources)) ??
    read(view.choices!, sources);
  const listed = view.within || view.children || isObject(held) ? rowsOf(view, held) : listOf(held);
  const shape = fieldView({ as: "record", fields: sources.views }, view.choices!.slice(6));
  const onlyColumn = (as: string) => {
    const found = Object.entries(shape.fields ?? {}).filter(([, one]) => one.as === as);
    return found.length === 1 && view.choices!.startsWith("props.") ? found[0] : [];
  };
  const [[price, money], [color]] = [onlyColumn("money"), onlyColumn("color")];
  const options = distinct(
    listed.flatMap((item, index) => {
      const held = isObject(item) ? valueOf(item, view.id) : item;
      const isPlace = view.id === "index" && !(isObject(item) && "index" in item);
      const given = isPlace ? index + Number(single.schema.minimum === 1) : held;
      const value = asField(single, given ?? undefined);
      if (value === undefined || validate(single.schema, value).length) return [];
      if (seen.size === seen.add(plainText(value)).size) return [];
      const name = isObject(item)
        ? titleText(valueOf(item, view.title) ?? value)
        : isPlace
        ? plainText(item)
        : single.schema.format?.includes("date") && formatDate(item) || optionLabel(item);
      if (!isObject(item)) return [{ value, label: name }];
      const isPriced = money && price !== view.title && price !== view.id && item[price!];
      const cost = isPriced ? format({ view: money, value: item[price!], holder: item }) : "";
      return [{ value, label: cost ? `${name} · ${cost}` : name, color: valueOf(item, color) }];
    }),
  );
  if (!options.length) return undefined;
  const title = field.label.replace(/(?<=ed) IDs$| index$/, "").replace(/ (ID|id)(s?)$/, "$2");
  if (view.other) {
    // An id is picked by its row's name, so the box for another one keeps the "ID" in its label.
    const typed = title !== field.label && { "x-other": field.label.replace(/s$/, "") };
    const offered = { [SUGGESTED]: options, ...typed };
    return {
      ...field.schema,
      title,
      ...many ? { items: { ...single.schema, ...offered } } : offered,
    };
  }
  const anyOf: Schema[] = options.map(({ value, label, color }) => ({
    const: value,
    title: label,
    "x-color": color,
  }));
  // One choice alone would be a constant, which is sent without being shown.
  const choice = { anyOf: field.nullable && !many ? [...anyOf, { type: "null" }] : anyOf };
  const shown = options.length === 1 && !many ? { ...single.schema, [SUGGESTED]: options } : choice;
  const kept = ["description", "default", "minItems", "maxItems"].filter((key) =>
    key in field.schema
  );
  return {
    ...many ? { type: "array", items: choice } : shown,
    ...Object.fromEntries(kept.map((key) => [key, field.schema[key]])),
    ...field.isOrdered && { "x-control": "order" },
    title,
  };
}
