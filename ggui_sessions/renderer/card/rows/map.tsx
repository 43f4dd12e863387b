// Turns a list's rows into map markers, along with other props whose view puts them on this map.

import { useMemo } from "react";
import { useViewField } from "../../wire/hooks.ts";
import { valueOf } from "../../views/lazy/fields.ts";
import { MapView } from "../../views/lazy/mod.tsx";
import { type Fields, isObject } from "../schema/json.ts";
import { fieldView, format, labelOf } from "../values/format.ts";
import { statusTone } from "../values/vocabulary.ts";
import { RowFacts } from "./facts.tsx";
import { rowsOf } from "./reshape.ts";
import type { DrawingProps, ListProps } from "./rows.tsx";

interface Marker extends Fields {
  list: ListProps;
  row: Fields;
}

export function RowMap(props: DrawingProps) {
  const { list, keys } = props;
  const views = useViewField("view")?.props ?? {};
  const markers = useMemo(() => {
    const guests = Object.entries(views).filter(([, view]) => view.into && view.into === list.path);
    const guestMarkers = guests.flatMap(([path, view]) => {
      const value = valueOf(list.props ?? {}, path);
      const guest = { ...list, view, value, path, label: labelOf(view, path), tools: undefined };
      return rowsOf(view, value).map((row, at) => markerOf(guest, row, `${at}`));
    });
    const own = props.rows.map((row) => markerOf(list, row, keys.get(row)));
    return [...own, ...guestMarkers];
  }, [props.rows, list.props, views]);
  const isOwn = (marker: Fields) => (marker as Marker).list.path === list.path;
  const { lat = "", lng = "" } = list.view;
  return (
    <MapView
      {...props}
      rows={markers}
      id="id"
      // deno-lint-ignore language/untranslated -- It names a field.
      title="title"
      tone="tone"
      group="group"
      landmark="landmark"
      lat="lat"
      lng="lng"
      formatValue={undefined}
      renderRow={(marker) => {
        const { row, list: own } = marker as Marker;
        return isOwn(marker) ? props.renderRow!(row) : <RowFacts list={own} row={row} />;
      }}
      isPending={(marker) => isOwn(marker) && !!props.isPending?.((marker as Marker).row)}
      onChange={props.onChange && ((marker, to) => {
        if (isOwn(marker)) {
          props.onChange!((marker as Marker).row, { [lat]: to.lat, [lng]: to.lng });
        }
      })}
    />
  );
}

function markerOf(list: ListProps, row: Fields, key?: string): Marker {
  const { view, value, label, path } = list;
  const name = format({ view: fieldView(view, view.title ?? ""), value: valueOf(row, view.title) });
  const title = isObject(value) ? [label, name].filter(Boolean).join(": ") : name;
  const point = { lat: valueOf(row, view.lat), lng: valueOf(row, view.lng) };
  const tone = Object.entries(view.fields ?? {})
    .map(([field, shown]) => typeof row[field] === "string" && statusTone(shown, row[field]))
    .find(Boolean);
  return {
    id: `${path} ${key}`,
    title,
    tone,
    group: view.as === "map" && isObject(value) ? "" : label,
    landmark: view.as === "record",
    ...point,
    list,
    row,
  };
}
