// A map of rows, with their list beside it or below. Markers can be moved, and points picked.

import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "@ggui-ai/design";
import { useWidth } from "../../kit/width.ts";
import { t } from "../../language/mod.ts";
import { groupedBy } from "../lazy/fields.ts";
import { usePages } from "../lazy/pages.tsx";
import { PlainRows, RowContent } from "../lazy/plain.tsx";
import type { Settings } from "../lazy/scripts.ts";
import type { MapViewProps } from "../types.ts";
import { Graticule } from "./graticule.tsx";
import { degreesText, type Place, placesOf, type Point, pointOf, rounded } from "./places.ts";
import { LeafletMap } from "./leaflet-map.ts";
import "../lazy/tones.css";
import "./map.css";

const PAGE = 20;
/** More rows than these would run on far below the map. */
const MOST_BESIDE = 3;
const TOOLS: [name: string, path: string, use: (surface: LeafletMap) => void][] = [
  [t("Zoom in"), "M8 3.5v9M3.5 8h9", (surface) => surface.zoom(1)],
  [t("Zoom out"), "M3.5 8h9", (surface) => surface.zoom(-1)],
  [t("Show all"), "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3", (surface) => surface.fit()],
];

export default function MapView(props: MapViewProps & Pick<Settings, "tiles">) {
  const { onChange, onPick, tiles } = props;
  const [box, width] = useWidth<HTMLDivElement>();
  const list = useRef<HTMLDivElement>(null);
  const [surface, setSurface] = useState<LeafletMap>();
  const { places, misfits } = useMemo(() => placesOf(props), [props]);
  const [chosenKey, setChosen] = useState<string>();
  const [moving, setMoving] = useState(false);
  const [byKeys, setByKeys] = useState(false);
  const [, redraw] = useState({});

  const numbered = places.filter(({ number }) => number);
  const landmarks = places.filter(({ number }) => !number);
  const { listed, pager, page, setPage } = usePages(numbered, PAGE, props.label);
  const chosen = places.find(({ key }) => key === chosenKey);
  const carried = moving && onChange ? chosen : undefined;
  const picked = pointOf(props.picked?.lat, props.picked?.lng);

  const choose = (place?: Place) => {
    setChosen(place?.number ? place.key : undefined);
    setMoving(false);
    if (!place?.number) return;
    setPage(Math.ceil(place.number / PAGE));
    surface!.reveal(place);
  };
  const move = (key: string, point: Point) => {
    const place = places.find((place) => place.key === key);
    const { lat, lng } = rounded(point);
    if (place) onChange?.(place.row, { [props.lat]: lat, [props.lng]: lng });
    setMoving(false);
    // The marker goes back to its row, in case the row does not change.
    redraw({});
  };

  useLayoutEffect(() => {
    const made = new LeafletMap(box.current!, tiles);
    setSurface(made);
    return () => void made.map.remove();
  }, []);
  useLayoutEffect(() => surface?.resize(), [surface, width]);
  useLayoutEffect(() =>
    surface?.show({
      places,
      picked,
      chosen: chosenKey,
      pinned: new Set([...listed, ...landmarks, ...chosen ? [chosen] : []].map(({ key }) => key)),
      pending: new Set(listed.filter(({ row }) => props.isPending?.(row)).map(({ key }) => key)),
      onChoose: (key) => choose(places.find((place) => place.key === key)),
      onDrag: onChange && move,
      onClick: (point) => carried ? move(carried.key, point) : onPick?.({ ...rounded(point) }),
    })
  );
  useLayoutEffect(() => {
    list.current?.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" });
  }, [chosenKey]);

  const groups = new Map(places.map(({ group, shape }) => [group, shape]));
  groups.delete("");
  const hint = carried
    ? t("Choose the new place of {name}.", { name: carried.name })
    : picked
    ? t("Picked: {value}", {
      value: `${degreesText(picked.lat, "NS")}, ${degreesText(picked.lng, "EW")}`,
    })
    : onPick && t("Choose a point on the map.");
  const lists = groupedBy(listed, ({ group }) => group);
  const areHeaded = numbered.some(({ group }) => group !== numbered[0].group);
  const drawPlace = (place: Place) => (
    <li
      key={place.key}
      data-shape={place.shape}
      data-chosen={place === chosen || undefined}
      data-pending={props.isPending?.(place.row) || undefined}
    >
      <div data-ggui-reading>
        <button
          type="button"
          aria-pressed={place === chosen}
          onClick={() => choose(place === chosen ? undefined : place)}
        >
          <i>{place.number}</i> <bdi class="ggui-row-title">{place.name}</bdi>
        </button>
      </div>
      <RowContent of={props} row={place.row} />
      {onChange && place === chosen && (
        <Button
          variant="outline"
          size="xs"
          onClick={() => {
            setMoving(!moving);
            if (!moving) box.current!.focus();
          }}
        >
          {moving ? t("Cancel the move") : t("Move on the map")}
        </Button>
      )}
    </li>
  );
  return (
    <>
      {groups.size > 1 && (
        <ul class="ggui-map-legend">
          {[...groups].map(([name, shape]) => (
            <li key={name} data-shape={shape} dir="auto">{name}</li>
          ))}
        </ul>
      )}
      <div
        class="ggui-map"
        data-beside={numbered.length > 0 && numbered.length <= MOST_BESIDE || undefined}
        onKeyDown={({ key }) => key === "Escape" && setMoving(false)}
      >
        <div
          class="ggui-map-frame"
          data-aims={carried || onPick ? (byKeys ? "keys" : "pointer") : undefined}
          onKeyUp={() => setByKeys(true)}
          onPointerDown={() => setByKeys(false)}
        >
          {surface && <Graticule map={surface.map} />}
          <div
            ref={box}
            role="application"
            aria-roledescription={t("map")}
            aria-label={props.label}
            aria-description={t("The arrow keys move the map, and + and - zoom.") +
              (hint ? ` ${t("Enter chooses its middle.")}` : "")}
          />
          <div class="ggui-map-tools" data-ggui-reading>
            {TOOLS.map(([name, path, use]) => (
              <button
                key={name}
                type="button"
                aria-label={name}
                title={name}
                onClick={() => use(surface!)}
              >
                <svg class="ggui-glyph" viewBox="0 0 16 16" aria-hidden="true">
                  <path d={path} />
                </svg>
              </button>
            ))}
          </div>

          {tiles?.attribution && <small>{tiles.attribution}</small>}
        </div>
        <p class="ggui-map-hint" role="status">{hint}</p>
        <div ref={list} key={page} class="ggui-map-lists">
          {[...lists].map(([group, members]) => (
            <div key={group}>
              {areHeaded && <p dir="auto">{group}</p>}
              <ol aria-label={areHeaded && group || props.label}>{members.map(drawPlace)}</ol>
            </div>
          ))}
        </div>
      </div>
      {pager && (
        <div class="card-pager">
          <span>
            {t("{first}–{last} of {total}", {
              first: listed[0].number!,
              last: listed.at(-1)!.number!,
              total: numbered.length,
            })}
          </span>
          {pager}
        </div>
      )}
      <PlainRows
        {...props}
        rows={misfits}
        fields={[props.lat, props.lng]}
        heading={t("Not on the map")}
      />
    </>
  );
}
