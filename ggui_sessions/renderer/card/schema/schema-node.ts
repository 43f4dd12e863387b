// `SchemaNode` reads one part of a JSON Schema for a form: the kind of control that it needs, its
// label, its options, and the fields, items or union branches inside it.

import { type Schema, validate, type Violation } from "@ggui-ai/wire";
import { mark, t } from "../../language/mod.ts";
import { fromServer } from "../../language/server.ts";
import { jsonText } from "../../wire/json.ts";
import { applyConditions, possibleProperties } from "./conditions.ts";
import { type Fields, isObject, own, same } from "./json.ts";
import { numeralOf } from "./numbers.ts";
import { distinct, listedOptions, type Option } from "./options.ts";
import { resolve } from "./resolve.ts";
import { ownTitle, plainWords, singular } from "./words.ts";

export { distinct, type Option };

export type Kind =
  | "const"
  | "choice"
  | "choices"
  | "boolean"
  | "scale"
  | "number"
  | "text"
  | "prose"
  | "date"
  | "time"
  | "datetime-local"
  | "duration"
  | "file"
  | "upload"
  | "object"
  | "list"
  | "union"
  | "json";

export const MAX_CHIPS = 5;
const MAX_CHECKBOXES = 20;

/** The key of a schema's suggestions, which no contract can write. */
export const SUGGESTED = Symbol();

const MAX_SCALE_STEPS = 10;
const FORMAT_KINDS: Record<string, Kind> = {
  "date": "date",
  "time": "time",
  "iso-time": "time",
  "date-time": "datetime-local",
  "iso-date-time": "datetime-local",
  "duration": "duration",
  "data-url": "file",
  "binary": "file",
  "byte": "file",
  "markdown": "prose",
  "textarea": "prose",
};
const BRANCH_NAMES: Partial<Record<Kind, string>> = {
  "boolean": mark("Yes or no"),
  "choice": mark("From a list"),
  "datetime-local": mark("Date and time"),
  "list": mark("List"),
  "choices": mark("Choices"),
  "date": mark("Date"),
  "number": mark("Number"),
  "text": mark("Text"),
  "time": mark("Time"),
  "prose": mark("Text"),
  "scale": mark("Number"),
  "upload": mark("File"),
};

/** Its parts are read when first asked for, so a schema may refer to itself. */
export class SchemaNode {
  readonly schema: Schema;
  readonly nullable: boolean;
  readonly typeName?: string;
  /** Whether it is nested inside the same schema, through a `$ref`. */
  readonly recursive: boolean;
  label: string;
  required = true;
  /** A constant that the person gives by choosing its branch of a union. */
  isTag = false;
  /** A field that can only be `true`, such as accepting terms, is the person's to tick. */
  #isConsent = false;
  /** Its part of the example of the group or list that holds it. */
  #inherited: unknown;
  #mark?: string;
  #parent?: SchemaNode;
  #root: Schema;
  #trail: string[];
  #byOutcomes = new Map<string, SchemaNode>();
  #memo: {
    kind?: Kind;
    fields?: SchemaNode[];
    item?: SchemaNode;
    branches?: SchemaNode[];
    options?: Option[];
    offers?: Option[];
  } = {};

  constructor(given: Schema, readonly key = "", parent?: SchemaNode) {
    this.#parent = parent;
    this.#root = parent ? parent.#root : given;
    const trail = parent ? parent.#trail : ["#"];
    const { schema, nullable, refs, typeName } = resolve(given, this.#root);
    this.schema = schema;
    // Zod's record over an enum needs every name.
    if (this.isMap && schema.propertyNames && schema.required?.length) {
      const each = schema.required.map((name) => [name, schema.additionalProperties]);
      schema.properties = Object.fromEntries(each);
    }
    const around = parent?.example;
    this.#inherited = Array.isArray(around)
      ? around[parent!.isTuple ? Number(key) : 0]
      : own(isObject(around) ? around : {}, key);
    this.nullable = nullable;
    this.typeName = typeName;
    this.recursive = refs.some((ref) => trail.includes(ref));
    this.#trail = [...trail, ...refs];
    // Pydantic titles every field with its own name, In Title Case.
    const automatic = key.replace(/_/g, " ").toLowerCase() === schema.title?.toLowerCase() &&
      /^(\p{Lu}\P{Lu}*?( |$))+$/u.test(schema.title);
    const title = !automatic && schema.title || plainWords(key);
    this.label = schema["x-our-title"] ? fromServer(title) : ownTitle(title);
  }

  get kind(): Kind {
    return this.#memo.kind ??= this.#readKind();
  }

  get isRating(): boolean {
    return this.schema["x-control"] === "stars";
  }

  /** Whether the person sets the order of a list's values. */
  get isOrdered(): boolean {
    return this.schema["x-control"] === "order";
  }

  get isCounter(): boolean {
    return this.schema["x-control"] === "counter" && this.kind === "number";
  }

  /** A time of day that is sent as `09:30`. */
  get isClock(): boolean {
    return this.schema["x-control"] === "clock" && !this.schema.format;
  }

  /** A choice that is nearly as long as the menus beside it is a menu too. */
  get isMenu(): boolean {
    const count = this.options.length;
    const isMenuLikeIt = ({ options: { length } }: SchemaNode) =>
      length > MAX_CHIPS && length <= count + 2;
    return count > MAX_CHIPS ||
      count > 3 && (this.#parent?.fields ?? []).filter(isMenuLikeIt).length > 1;
  }

  /** An optional field of a list's entry, whose box would be repeated and mostly left empty. */
  get isAside(): boolean {
    const list = this.#parent && this.#parent.#parent;
    return !this.required && list?.schema.type === "array";
  }

  get isDrawn(): boolean {
    return this.schema["x-control"] === "signature" || this.schema["x-control"] === "drawing";
  }

  get isColor(): boolean {
    return this.schema["x-control"] === "color" || this.schema.format === "color";
  }

  get isSecret(): boolean {
    return this.schema.format === "password" || this.schema.writeOnly === true;
  }

  /** Whether a form shows dots for it. */
  get isMasked(): boolean {
    return this.isSecret || this.schema["x-control"] === "password";
  }

  get isReadOnly(): boolean {
    return this.schema.readOnly === true;
  }

  get isConditional(): boolean {
    return !!this.schema.allOf;
  }

  /** Whether a group takes more than the fields that it declares. */
  get isOpen(): boolean {
    const { additionalProperties, patternProperties, items, additionalItems } = this.schema;
    return this.isTuple
      ? (items ?? additionalItems) !== false
      : Boolean(additionalProperties || patternProperties);
  }

  /** A value to show as a hint, which is never sent. */
  get example(): unknown {
    const { example, examples } = this.schema;
    return example ?? (Array.isArray(examples) ? examples[0] : undefined) ?? this.#inherited;
  }

  violations(value: unknown): Violation[] {
    return validate(this.schema, value, this.#root);
  }

  declares(key: string): boolean {
    return this.fields.some((field) => field.key === key);
  }

  /** This object with only the fields that apply to `value`, or to every value if none is given. */
  when(value?: Fields): SchemaNode {
    if (!this.isConditional) return this;
    const { schema, outcomes } = value
      ? applyConditions(this.schema, this.#root, value)
      : applyConditions({ ...this.schema, allOf: [] }, this.#root, {});
    if (!this.#byOutcomes.has(outcomes)) {
      const node = new SchemaNode(schema, this.key, this);
      for (const field of node.fields) if (this.field(field.key).isTag) field.#makeTag();
      this.#byOutcomes.set(outcomes, node);
    }
    return this.#byOutcomes.get(outcomes)!;
  }

  /** An object with any keys, which is asked for as a list of names and values. */
  get isMap(): boolean {
    const { properties = {}, additionalProperties: values } = this.schema;
    return !Object.keys(properties).length && isObject(values) &&
      Boolean(values.type ?? values.$ref ?? values.anyOf ?? values.enum);
  }

  /** An array of fixed length, which is asked for as fields named by position. */
  get isTuple(): boolean {
    const { prefixItems, maxItems, items } = this.schema;
    return Array.isArray(prefixItems) && (!items || maxItems === prefixItems.length);
  }

  /** An object's fields, including those that appear only under a condition. */
  get fields(): SchemaNode[] {
    if (this.isTuple) {
      return this.#memo.fields ??= this.#places();
    }
    return this.#memo.fields ??= Object.entries(possibleProperties(this.schema, this.#root))
      .filter(([, schema]) => schema && !same(schema.not, {}))
      .map(([key, schema]) => {
        const field = new SchemaNode(schema, key, this);
        field.required = this.schema.required?.includes(key) ?? false;
        field.#isConsent = same(field.schema.enum ?? [field.schema.const], [true]) &&
          field.schema.default !== true;
        return field;
      });
  }

  /** An answer stays with the constants that tell its place apart, such as a question's id. */
  #places(): SchemaNode[] {
    const places = (this.schema.prefixItems as Schema[]).map((schema, at) =>
      new SchemaNode({ title: `${this.label} ${at + 1}`, ...schema }, String(at), this)
    );
    const marks = places.map(({ schema }) =>
      jsonText(Object.values(schema.properties ?? {}).flatMap((field) => field?.const ?? []))
    );
    places.forEach((place, at) => {
      const isOwn = marks.indexOf(marks[at]) === marks.lastIndexOf(marks[at]);
      if (isOwn && marks[at] !== "[]") place.#mark = marks[at];
    });
    return places;
  }

  /** The key under which its group's draft keeps it. */
  get draftKey(): string {
    return this.#mark ?? this.key;
  }

  /** One field by its key, even if only a branch or `additionalProperties` allows it. */
  field(key: string): SchemaNode {
    const declared = [this, ...this.branches].flatMap((node) => node.fields);
    const open = this.schema[this.isTuple ? "additionalItems" : "additionalProperties"] as Schema;
    // A map's keys are data, and so is any key that no programmer would give to a field.
    const label = this.isMap || !/^\p{L}[\p{L}\d_]*$/u.test(key) ? key : plainWords(key);
    return declared.find((field) => field.key === key) ??
      Object.assign(new SchemaNode({ ...open }, key, this), { label });
  }

  get item(): SchemaNode {
    const { items = {}, additionalProperties: value, propertyNames } = this.schema;
    const properties = {
      name: { type: "string", ...propertyNames as Schema },
      value: value as Schema,
    };
    const schema = this.isMap ? { type: "object", properties, required: ["name", "value"] } : items;
    return this.#memo.item ??= new SchemaNode(schema, singular(this.key), this);
  }

  get branches(): SchemaNode[] {
    const { anyOf = [], title: _title, description: _help, default: _value, ...shared } =
      this.schema;
    return this.#memo.branches ??= anyOf.map((branch, index) => {
      const { schema, typeName } = resolve(branch, this.#root);
      const node = new SchemaNode({ allOf: [shared, branch] }, this.key, this);
      const tag = node.fields.find((field) => !field.#isConsent && field.kind === "const") ??
        node.fields.find((field) => field.#isConsent && field.required);
      if (tag) tag.#makeTag();
      node.label = schema.title ?? (tag && tag.options[0].label) ??
        (typeName && plainWords(typeName)) ?? node.#describe(index);
      return node;
    });
  }

  /** The values that it allows, if it lists them. */
  get options(): Option[] {
    return this.#memo.options ??= distinct(listedOptions(this.schema) ?? this.#branchOptions());
  }

  /** Values to offer, though it allows others. */
  get suggestions(): Option[] {
    const isChoice = this.schema["x-control"] === "choice";
    return Reflect.get(this.schema, SUGGESTED) ?? (isChoice ? this.offers : []);
  }

  /** A list's suggested entries, if they are few enough to be ticked. */
  get checkboxes(): Option[] {
    return this.item.suggestions.length > MAX_CHECKBOXES ? [] : this.item.suggestions;
  }

  /** The values of `x-suggested` that it allows. */
  get offers(): Option[] {
    const pairs = [this.schema["x-suggested"]].flat().filter(Array.isArray);
    return this.#memo.offers ??= distinct(
      pairs.filter(([value]) => value !== undefined && !this.violations(value).length)
        .map(([value, name]) => ({ value, label: `${name ?? value}` })),
    );
  }

  #makeTag(): void {
    this.isTag = true;
    this.#memo.kind = "const";
  }

  #branchOptions(): Option[] {
    const listed = (this.schema.anyOf ?? []).map((branch) => {
      const { options, schema: { title, "x-color": color } } = new SchemaNode(branch, "", this);
      return title && options.length === 1 ? [{ ...options[0], label: title, color }] : options;
    });
    return listed.every((options) => options.length) ? listed.flat() : [];
  }

  #describe(index: number): string {
    if (this.kind === "const") return this.options[0].label;
    if (this.kind !== "object") return t(BRANCH_NAMES[this.kind] ?? plainWords(this.kind));
    const needed = this.fields.filter((field) => field.required);
    const names = (needed.length ? needed : this.fields).slice(0, 3).map((field) => field.label);
    return names.join(", ") || t("Option {number}", { number: index + 1 });
  }

  #readKind(): Kind {
    const { schema, options } = this;
    if (this.#isConsent) return "boolean";
    const isFileList = schema.type === "array" && !this.isTuple &&
      this.item.schema.format === "file";
    if (schema.format === "file" || isFileList) return "upload";
    // Pydantic gives a union's tag a default, and so does not require it.
    if (options.length === 1 && (this.required || same(schema.default, options[0].value))) {
      return "const";
    }
    if (options.length) return "choice";
    if (numeralOf(this)) return "number";
    if (schema.anyOf) return "union";
    switch (schema.type ?? (schema.properties && "object")) {
      case "boolean":
        return "boolean";
      case "integer":
      case "number":
        return this.#isScale() ? "scale" : "number";
      case "string":
        return this.#textKind();
      case "array":
        if (this.isTuple) return "object";
        if (schema.prefixItems || !schema.items) return "json";
        return this.item.options.length ? "choices" : "list";
      case "object": {
        if (this.isMap) return "list";
        const open = schema.additionalProperties || schema.patternProperties;
        return open && !this.fields.length ? "json" : "object";
      }
      default:
        return "json";
    }
  }

  #isScale(): boolean {
    const { type, minimum = NaN, maximum = NaN, multipleOf, "x-control": control } = this.schema;
    const isChosen = control === "stars" || control === "scale";
    const whole = multipleOf === 1 || !multipleOf && (type === "integer" || isChosen);
    return whole && [minimum, maximum].every(Number.isSafeInteger) && maximum > minimum &&
      maximum - minimum <= MAX_SCALE_STEPS && !/^(number|slider|counter)$/.test(`${control}`);
  }

  #textKind(): Kind {
    const { format = "", pattern, contentEncoding, contentMediaType } = this.schema;
    const media = String(contentMediaType ?? "");
    if (this.isDrawn) return "file";
    if (this.isClock) return "time";
    if (contentEncoding === "base64" || /^\^data:/.test(pattern ?? "")) return "file";
    const byFormat = own(FORMAT_KINDS, format);
    if (byFormat) return byFormat;
    if (media) return /^text\/|json/.test(media) ? "prose" : "file";
    return this.schema["x-control"] === "textarea" ? "prose" : "text";
  }
}
