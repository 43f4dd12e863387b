// Wraps the Leaflet map and keeps its markers in step with the rows. Leaflet reads strings as HTML,
// so it is never given a user's text.

// @ts-types="@types/leaflet"
import L from "leaflet";
import type { Settings } from "../lazy/scripts.ts";
import type { Place, Point } from "./places.ts";
import "leaflet/dist/leaflet.css";

const PIN_PX = 26;
const SAME_PLACE_PX = 8;
const STACK_PX = 20;
const MOST_STACKED = 2;
const MAX_FIT_ZOOM = 15;
const GLIDE_MS = 500;
// These estimate the width of a name as map.css draws it.
const NAME_PADDING_PX = 18;
const CHARACTER_PX = 6.6;
const MAX_NAME_CHARACTERS = 22;

export interface Scene {
  places: Place[];
  /** The places that have a numbered pin. The others are dots, which cost far less. */
  pinned: Set<string>;
  /** The places whose rows have an action under way. */
  pending: Set<string>;
  /** The key of the selected place. */
  chosen?: string;
  /** A point that the person clicked, which need not be a place. */
  picked?: Point;
  onChoose(key: string): void;
  onClick?(point: Point): void;
  onDrag?(key: string, point: Point): void;
}

export class LeafletMap {
  readonly map: L.Map;
  #scene?: Scene;
  #pins = new Map<string, L.Marker>();
  #dots = new Map<string, L.CircleMarker>();
  #picked = marker("ggui-map-picked", { interactive: false });
  #dragged?: string;
  /** Until a person moves the map, it keeps every place in sight. */
  #following = true;
  /** The keys of the places that were last shown. */
  #shown?: string;

  constructor(private box: HTMLElement, tiles: Settings["tiles"]) {
    this.map = L.map(box, {
      center: [20, 0],
      zoom: 1,
      maxZoom: 19,
      zoomSnap: tiles ? 1 : 0.25,
      zoomControl: false,
      attributionControl: false,
      // The wheel scrolls the page, and the graticule cannot follow an animated zoom.
      scrollWheelZoom: false,
      doubleClickZoom: false,
      zoomAnimation: false,
      preferCanvas: true,
    });
    if (tiles) L.tileLayer(tiles.url, { maxZoom: 19 }).addTo(this.map);
    L.control.scale({ imperial: false }).addTo(this.map);
    this.map.on("click", ({ latlng }) => this.#scene?.onClick?.(latlng));
    this.map.on("keydown", ({ originalEvent: { key } }) => {
      if (key === "Enter") this.#scene?.onClick?.(this.map.getCenter());
    });
    this.map.on("dragstart keydown", () => this.#following = false);
    this.map.on("moveend", () => this.#placeNames());
  }

  show(scene: Scene): void {
    this.#scene = scene;
    const pinned = scene.places.filter(({ key }) => scene.pinned.has(key));
    const others = scene.places.filter(({ key }) => !scene.pinned.has(key));
    this.#sync(this.#pins, pinned, (key) => this.#newPin(key), (pin, at) => this.#setPin(pin, at));
    this.#sync(this.#dots, others, () => this.#newDot(), (dot, place) => {
      if (!dot.getLatLng().equals(place)) dot.setLatLng(place);
    });
    if (scene.picked) this.#picked.setLatLng(this.#nearest(scene.picked)).addTo(this.map);
    else this.#picked.remove();

    const bounds = this.map.getBounds();
    const shown = `${scene.places.map(({ key }) => key)}`;
    const changed = shown !== this.#shown || scene.places.some((place) => !bounds.contains(place));
    this.#shown = shown;
    if (this.#following && changed && !this.#dragged) this.fit();
    this.#placeNames();
  }

  fit(): void {
    const { places = [], picked } = this.#scene ?? {};
    const points = places.length ? places : picked ? [picked] : [];
    this.#following = true;
    if (!points.length || !this.box.clientWidth) return;

    this.map.fitBounds(L.latLngBounds(points), {
      padding: [48, 44],
      maxZoom: MAX_FIT_ZOOM,
      animate: false,
    });
  }

  resize(): void {
    this.map.invalidateSize();
    if (this.#following) this.fit();
  }

  zoom(steps: number): void {
    const chosen = this.#scene?.places.find(({ key }) => key === this.#scene?.chosen);
    const inSight = chosen && this.map.getBounds().contains(chosen);
    this.#following = false;
    this.map.setZoomAround(
      inSight ? L.latLng(chosen) : this.map.getCenter(),
      this.map.getZoom() + steps,
    );
  }

  #sync<Layer extends L.Layer>(
    layers: Map<string, Layer>,
    places: Place[],
    create: (key: string) => Layer,
    update: (layer: Layer, place: Place) => void,
  ): void {
    const wanted = new Set(places.map(({ key }) => key));
    for (const [key, layer] of layers) if (!wanted.has(key) && layers.delete(key)) layer.remove();
    for (const place of places) {
      const { key } = place;
      if (!layers.has(key)) {
        layers.set(key, create(key).on("click", () => this.#scene?.onChoose(key)).addTo(this.map));
      }
      update(layers.get(key)!, place);
    }
  }

  #newDot(): L.CircleMarker {
    // A canvas cannot read the theme's variables, but the box's colour is one of them.
    const fillColor = getComputedStyle(this.box).color;
    const style = { radius: 4, stroke: false, fillColor, fillOpacity: 0.4 };
    return L.circleMarker([0, 0], { ...style, bubblingMouseEvents: false });
  }

  #newPin(key: string): L.Marker {
    const pin = marker("ggui-map-pin", { riseOnHover: true, autoPan: true });
    pin.on("dragstart", () => this.#dragged = key);
    return pin.on("dragend", () => {
      this.#dragged = undefined;
      this.#scene?.onDrag?.(key, pin.getLatLng());
    });
  }

  #setPin(pin: L.Marker, place: Place): void {
    const { chosen, pending, onDrag } = this.#scene!;
    const element = pin.getElement()!;
    if (place.key !== this.#dragged && !pin.getLatLng().equals(place)) {
      const from = element.style.transform;
      pin.setLatLng(place);
      if (element.dataset.name && !matchMedia("(prefers-reduced-motion)").matches) {
        element.animate({ transform: [from, element.style.transform] }, {
          duration: GLIDE_MS,
          easing: "ease",
        });
      }
    }
    const { number = "", name, tone, shape } = place;
    Object.assign(element.dataset, { number, name, tone, shape });
    element.toggleAttribute("data-chosen", place.key === chosen);
    element.toggleAttribute("data-pending", pending.has(place.key));
    pin.setZIndexOffset(place.key === chosen ? 1000 : number ? 0 : 500);
    if (onDrag) pin.dragging!.enable();
    else pin.dragging!.disable();
  }

  /** A pin shows its name on the side where that covers no other pin or name, if there is one. */
  #placeNames(): void {
    const pins = [...this.#pins.values()].map((pin) => ({
      style: pin.getElement()!.style,
      data: pin.getElement()!.dataset,
      at: this.map.latLngToContainerPoint(pin.getLatLng()),
    }));
    const half = PIN_PX / 2;
    // A pin that would hide an earlier one at its place stands a little lower.
    const covered = pins.map(({ at }, index) =>
      pins.slice(0, index).filter((one) => one.at.distanceTo(at) < SAME_PLACE_PX).length
    );
    pins.forEach((pin, index) => {
      const drop = Math.min(covered[index], MOST_STACKED) * STACK_PX;
      pin.style.translate = `0 ${drop}px`;
      pin.at = pin.at.add([0, drop]);
    });
    const taken = pins.map(({ at }) => L.bounds(at.subtract([half, half]), at.add([half, half])));
    const whole = L.bounds([0, 0], this.map.getSize());
    // A landmark has no number to look up, so it chooses first and is always named.
    for (const { data, at } of pins.toSorted((a, b) => +!!a.data.number - +!!b.data.number)) {
      const characters = Math.min(data.name?.length ?? 0, MAX_NAME_CHARACTERS);
      const farEdge = half + NAME_PADDING_PX + characters * CHARACTER_PX;
      const boxes = [1, -1].map((side) =>
        L.bounds(at.add([side * (half + 1), -10]), at.add([side * farEdge, 10]))
      );
      const free = boxes.find((box) =>
        whole.contains(box) && !taken.some((one) => one.overlaps(box))
      );
      if (free) taken.push(free);
      data.side = (free ? free === boxes[0] : at.x < whole.getCenter().x) ? "right" : "left";
      data.named = `${!!free || !data.number}`;
    }
  }

  /** The copy of a point, on a map that repeats sideways, that is nearest to the middle. */
  #nearest({ lat, lng }: Point): Point {
    return { lat, lng: lng + 360 * Math.round((this.map.getCenter().lng - lng) / 360) };
  }

  /** Brings a place into sight, moving the map as little as it can. */
  reveal(place: Point): void {
    if (this.map.getBounds().contains(place)) return;
    this.#following = false;
    this.map.panInside(place, { padding: [48, 44] });
  }
}

/** The map's list is what keyboards and screen readers use, so markers hide from them. */
function marker(className: string, options: L.MarkerOptions): L.Marker {
  const icon = L.divIcon({ className, iconSize: [PIN_PX, PIN_PX] });
  const made = L.marker([0, 0], { ...options, icon, keyboard: false });
  return made.on("add", () => made.getElement()!.setAttribute("aria-hidden", "true"));
}
