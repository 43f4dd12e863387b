// Reads a map's rows as numbered places, and rounds and formats coordinates.

import { locale } from "../../language/mod.ts";
import { entriesOf, type Entry, nameOf, numberOf, valueOf } from "../lazy/fields.ts";
import type { MapViewProps, Row } from "../types.ts";

const SHAPES = 3;

export interface Point {
  lat: number;
  lng: number;
}

export interface Place extends Entry, Point {
  /** Its number in the list. A landmark is not listed, and has none. */
  number?: number;
  name: string;
  tone?: unknown;
  /** The name of its list, and that list's place among those on the map. */
  group: string;
  shape: number;
}

export function pointOf(latitude: unknown, longitude: unknown): Point | undefined {
  const [lat = NaN, lng = NaN] = [numberOf(latitude), numberOf(longitude)];
  return Math.abs(lat) <= 90 && Math.abs(lng) <= 360 ? { lat, lng } : undefined;
}

export function placesOf(props: MapViewProps): { places: Place[]; misfits: Row[] } {
  const [places, misfits]: [Place[], Row[]] = [[], []];
  const groups: string[] = [];
  let count = 0;
  for (const { key, row } of entriesOf(props)) {
    const point = pointOf(valueOf(row, props.lat), valueOf(row, props.lng));
    const isLandmark = valueOf(row, props.landmark);
    if (!point && !isLandmark) misfits.push(row);
    if (point) {
      const group = `${valueOf(row, props.group) ?? ""}`;
      const [name, tone] = [isLandmark ? group : nameOf(props, row), valueOf(row, props.tone)];
      const number = isLandmark ? undefined : ++count;
      if (!groups.includes(group)) groups.push(group);
      const shape = groups.indexOf(group) % SHAPES;
      places.push({ key, row, ...point, number, name, tone, group, shape });
    }
  }
  // Beside statuses that have a colour, one that has none is grey, as its badge is.
  const first = places.filter(({ group }) => group === groups[0]);
  if (first.some(({ tone }) => tone)) first.forEach((place) => place.tone ||= "neutral");
  // Places on both sides of the date line are neighbours, and not at the map's two ends.
  const eastward = (lng: number) => (lng + 360) % 360;
  const width = (lngs: number[]) =>
    lngs.reduce((a, b) => Math.max(a, b), -Infinity) - lngs.reduce((a, b) => Math.min(a, b), 360);
  const lngs = places.map(({ lng }) => lng);
  if (width(lngs) > 180 && width(lngs.map(eastward)) < 180) {
    for (const place of places) place.lng = eastward(place.lng);
  }
  return { places, misfits };
}

export const wrapped = (lng: number) => ((lng + 180) % 360 + 360) % 360 - 180;

/** Six decimals are about ten centimetres. */
export function rounded({ lat, lng }: Point): Point {
  return { lat: Number(lat.toFixed(6)), lng: Number(wrapped(lng).toFixed(6)) };
}

export function degreesText(degrees: number, [positive, negative]: string, digits = 5): string {
  const size = Math.abs(degrees).toLocaleString(locale(), { maximumFractionDigits: digits });
  return `${size}°${degrees > 0 ? positive : degrees < 0 ? negative : ""}`;
}
