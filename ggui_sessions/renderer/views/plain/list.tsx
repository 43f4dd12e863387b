// Draws rows as a list of titled entries, or as a gallery of pictures.

import { Image } from "../../kit/pictures.tsx";
import { Link } from "../../kit/text.tsx";
import { entriesOf, textOf, valueOf } from "../lazy/fields.ts";
import type { Row, RowsProps } from "../types.ts";
import "./plain.css";

export interface ListProps extends RowsProps {
  image?: string;
  /** A field with the address that the title leads to. */
  link?: string;
}

export function List(props: ListProps) {
  return <Entries {...props} kind="list" />;
}

export function Gallery(props: ListProps) {
  return <Entries {...props} kind="gallery" />;
}

function Entries(props: ListProps & { kind: string }) {
  return (
    <ul class={`ggui-${props.kind}`} aria-label={props.label}>
      {entriesOf(props).map(({ row, key }) => {
        const picture = valueOf(row, props.image);
        const hasPicture = typeof picture === "string" && picture !== "";
        return (
          <li key={key} data-pending={props.isPending?.(row) || undefined}>
            {(hasPicture || props.kind === "gallery" && props.image) && (
              <Image src={hasPicture ? picture : ""} alt="" />
            )}
            <div>
              <Title {...props} row={row} />
              {props.renderRow?.(row)}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function Title(props: ListProps & { row: Row }) {
  const title = textOf(props, props.row, props.title);
  const link = `${valueOf(props.row, props.link) ?? ""}`;
  const site = /^https?:\/\/(?:www\.)?([^\s/?#]+)\S*$/i.exec(link)?.[1];
  if (!title && !link) return null;
  return (
    <p class="ggui-row-title">
      {site
        ? (
          <Link href={link}>
            <bdi>{title || site}</bdi>
          </Link>
        )
        : <bdi>{title}</bdi>}
      {link && (title || !site) && <small>{site ?? link}</small>}
    </p>
  );
}
