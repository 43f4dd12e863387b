// Draws lines of latitude and longitude, with their degrees, as the background of a map.

import { ticks } from "d3-array";
// @ts-types="@types/leaflet"
import type L from "leaflet";
import { useLayoutEffect, useState } from "react";
import { degreesText, wrapped } from "./places.ts";

/** About this many pixels lie between two lines that have a label. */
const SPACING = 130;
/** The corners hold the buttons and the scale bar. */
const CORNER = 44;

export function Graticule({ map }: { map: L.Map }) {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const moved = () => redraw({});
    map.on("move moveend resize", moved);
    moved();
    return () => void map.off("move moveend resize", moved);
  }, [map]);

  const [{ x: width, y: height }, bounds] = [map.getSize(), map.getBounds()];
  const [south, north] = [Math.max(bounds.getSouth(), -85), Math.min(bounds.getNorth(), 85)];
  const meridians = (spacing: number) =>
    ticks(bounds.getWest(), bounds.getEast(), width / spacing)
      .map((lng) => ({ lng, x: map.latLngToContainerPoint([0, lng]).x + 0.5 }));
  const parallels = (spacing: number) =>
    ticks(south, north, height / spacing)
      .map((lat) => ({ lat, y: map.latLngToContainerPoint([lat, 0]).y + 0.5 }));
  const lines = (spacing: number) =>
    meridians(spacing).map(({ x }) => `M${x},0V${height}`).join("") +
    parallels(spacing).map(({ y }) => `M0,${y}H${width}`).join("");

  return (
    <svg class="ggui-map-ground" aria-hidden="true">
      <path d={lines(SPACING / 5)} opacity={0.35} />
      <path d={lines(SPACING)} />
      {meridians(SPACING).map(({ lng, x }) =>
        x < width - 2.4 * CORNER && (
          <text key={lng} x={x + 5} y={14}>{degreesText(wrapped(lng), "EW")}</text>
        )
      )}
      {parallels(SPACING).map(({ lat, y }) =>
        y > CORNER && y < height - CORNER / 1.5 && (
          <text key={`${lat}N`} x={6} y={y - 5}>{degreesText(lat, "NS")}</text>
        )
      )}
    </svg>
  );
}
