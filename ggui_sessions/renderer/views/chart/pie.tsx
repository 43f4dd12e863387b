// A pie chart, as a ring beside a list of its parts.

import { sum } from "d3-array";
import { arc, pie } from "d3-shape";
import { locale, t } from "../../language/mod.ts";
import { PlainRows } from "../lazy/plain.tsx";
import type { Row } from "../types.ts";
import { Key, useCursor } from "./cursor.tsx";
import { known, paint } from "./data.ts";
import { placeText, valueText } from "./labels.ts";
import type { DrawingProps } from "./plot.tsx";

const RADIUS = 104;
const MAX_SLICES = 12;
const percent = new Intl.NumberFormat(locale(), { style: "percent", maximumFractionDigits: 1 });

interface Slice {
  name: string;
  field: string;
  value: number | null | undefined;
  rows: Row[];
}

/** One ring for each series. A single row with several numbers is one ring of those. */
export function Pies(drawing: DrawingProps) {
  const { props, data } = drawing;
  const { places, series } = data;
  if (places.length === 1 && series.length > 1) {
    const slices = series.map((one) => ({ ...one, value: one.values[0], rows: places[0].rows }));
    return <Pie {...drawing} label={props.label} slices={slices} />;
  }
  return (
    <>
      {series.map(({ index, name, field, values }) => (
        <Pie
          {...drawing}
          key={index}
          label={series.length > 1 ? `${props.label}: ${name}` : props.label}
          caption={series.length > 1 ? name : undefined}
          slices={places.flatMap((place, at) =>
            values[at] === undefined
              ? []
              : { name: placeText(props, data, place), field, value: values[at], rows: place.rows }
          )}
        />
      ))}
    </>
  );
}

function Pie(given: DrawingProps & { label: string; caption?: string; slices: Slice[] }) {
  const { props, label, caption = t("Total"), onOpen } = given;
  const size = ({ value }: Slice) => Math.max(value ?? 0, 0);
  const ranked = given.slices.toSorted((a, b) => size(b) - size(a));
  const small = new Set(ranked.length > MAX_SLICES ? ranked.slice(MAX_SLICES - 1) : []);
  const slices = given.slices.filter((slice) => !small.has(slice));
  const smallRows = [...small].flatMap(({ rows }) => rows);
  const { field } = given.slices[0];
  const added = (parts: Iterable<Slice>) => Number(sum(parts, size).toPrecision(15));
  if (small.size) {
    slices.push({
      name: t("{count} others", { count: small.size }),
      field,
      value: added(small),
      rows: [],
    });
  }
  const total = added(slices);
  const arcs = pie<Slice>().sort(null).value(size).padAngle(0.018)(slices);
  const [at, attributes] = useCursor(slices.length, (x, y) => {
    const angle = Math.PI - Math.atan2(x - RADIUS, y - RADIUS);
    return arcs.find(({ startAngle, endAngle }) => angle >= startAngle && angle < endAngle)?.index;
  }, (at) => onOpen(at === undefined ? at : slices[at].rows));
  const amount = ({ field, value }: Slice) => known(value) ? valueText(props, field, value) : "–";
  const share = (slice: Slice) => size(slice) ? percent.format(size(slice) / total) : "–";
  const centre = at === undefined ? { name: caption, field, value: total, rows: [] } : slices[at];

  return (
    <>
      <div class="ggui-pie">
        <div class="ggui-chart-plot">
          <svg
            {...attributes}
            viewBox={`${-RADIUS} ${-RADIUS} ${2 * RADIUS} ${2 * RADIUS}`}
            aria-label={label}
            aria-roledescription={t("pie chart")}
          >
            <desc>{t("The arrow keys read out the values.")}</desc>
            {!total && <circle class="ggui-pie-empty" r={RADIUS * 0.8} />}
            {arcs.map((one, index) => {
              const radii = {
                innerRadius: RADIUS * 0.66,
                outerRadius: RADIUS - (index === at ? 0 : 5),
              };
              const d = one.value > 0 && arc().cornerRadius(3)({ ...one, ...radii });
              return d && <path key={index} d={d} style={paint(index)} fill="currentColor" />;
            })}
          </svg>
          <div class="ggui-pie-centre" aria-live="polite" aria-atomic="true">
            <bdi>{centre.name}</bdi>{" "}
            <b data-long={amount(centre).length > 10 || undefined}>{amount(centre)}</b>
          </div>
        </div>
        <ul>
          {slices.map((slice, index) => (
            <li key={index} data-current={index === at || undefined}>
              <Key index={index} name={slice.name} /> <b>{amount(slice)}</b>{" "}
              <span>{share(slice) !== amount(slice) && share(slice)}</span>
            </li>
          ))}
        </ul>
      </div>
      <PlainRows
        {...props}
        rows={smallRows}
        fields={[props.x, field]}
        heading={t("{count} others", { count: small.size })}
      />
    </>
  );
}
