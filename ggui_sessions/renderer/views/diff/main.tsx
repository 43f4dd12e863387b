// Draws the changes to files, given as unified diffs or as pairs of old and new texts.

import { type ReactNode, useMemo, useState } from "react";
import { Glyph } from "../../kit/glyph.tsx";
import { locale, t, tn } from "../../language/mod.ts";
import { entriesOf, plainText, textOf, valueOf } from "../lazy/fields.ts";
import { usePages } from "../lazy/pages.tsx";
import { RowContent } from "../lazy/plain.tsx";
import type { DiffProps, Row } from "../types.ts";
import { compareTexts } from "./compare.ts";
import { type Highlight, Lines, type Picking } from "./lines.tsx";
import { type FileDiff, parsePatch } from "./patch.ts";
import "./diff.css";

const PAGE = 20;
/** Of a patch with many files, only the first ones start open. */
const OPEN_FILES = 20;

type Props = DiffProps & { highlight?: Highlight };

export default function Diff(props: Props) {
  const { listed, pager } = usePages(entriesOf(props), PAGE, props.label);
  return (
    <div class="ggui-diff" role="group" aria-label={props.label}>
      {!listed.length && <p class="ggui-diff-remark">{t("There are no changes.")}</p>}
      {listed.map(({ key, row }) => <RowDiff key={key} of={props} row={row} />)}
      {pager}
    </div>
  );
}

function RowDiff({ of, row }: { of: Props; row: Row }) {
  const [patch, before, after] = [of.patch, of.before, of.after]
    .map((field) => plainText(valueOf(row, field)));
  const files = useMemo(
    () => patch.trim() ? parsePatch(patch) : [compareTexts(before, after)],
    [patch, before, after],
  );
  const title = textOf(of, row, of.title);
  const content = <RowContent of={of} row={row} />;
  const { highlight, onPickLine, picksOldLines, renderLine } = of;
  const picking = (path?: string): Picking => ({
    picksOldLines,
    onPick: onPickLine && ((line) => onPickLine(row, { ...line, path })),
    below: (line) => renderLine?.(row, { ...line, path }),
  });
  const [first = { lines: [] }] = files;
  // A title never takes the place of another path that the patch names.
  if (files.length < 2 && (!title || (first.path ?? title) === title)) {
    const path = first.path ?? (title || undefined);
    return (
      <File
        {...{ highlight, content }}
        file={{ ...first, path }}
        picking={picking(path)}
        pending={of.isPending?.(row)}
        unreadable={files.length ? undefined : patch}
      />
    );
  }
  // The row's buttons act on all of its files, so they are drawn once, above them.
  return (
    <>
      <div class="ggui-diff-summary">
        <strong dir="auto">{title || tn("{count} file", "{count} files", files.length)}</strong>
        <Counts files={files} />
        {content}
      </div>
      {files.map((file, at) => (
        <File
          key={at}
          {...{ file, highlight }}
          picking={picking(file.path)}
          closed={at >= OPEN_FILES}
        />
      ))}
    </>
  );
}

interface FileProps {
  file: FileDiff;
  picking: Picking;
  highlight?: Highlight;
  content?: ReactNode;
  closed?: boolean;
  pending?: boolean;
  /** A text that is no diff. */
  unreadable?: string;
}

function File({ file, picking, highlight, content, closed, pending, unreadable }: FileProps) {
  const [open, setOpen] = useState(!closed);
  const { path = t("Changes"), oldPath = path, status, lines } = file;
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  // A name with no extension may name a language itself, as `Makefile` does.
  const language = path.split(/[./]/).at(-1);
  const remark = oldPath === path
    ? status && (status === "Added" ? t("Added") : t("Deleted"))
    : t("Renamed from {name}", { name: oldPath });
  return (
    <div class="ggui-diff-file" role="group" aria-label={path} data-pending={pending || undefined}>
      <div class="ggui-diff-head">
        <div data-ggui-reading>
          <button
            type="button"
            aria-expanded={open}
            onClick={() =>
              setOpen(!open)}
          >
            <Glyph name={open ? "expand" : "next"} />
            <bdi>
              {folder}
              <b>{path.slice(folder.length)}</b>
            </bdi>
          </button>
          {remark && <small>{remark}</small>}
          <Counts files={[file]} />
        </div>
        {content}
      </div>
      {open && (lines.length
        ? <Lines {...{ lines, language, highlight }} {...picking} />
        : unreadable
        ? <pre>{unreadable}</pre>
        : <p class="ggui-diff-remark">{t("There are no lines to show.")}</p>)}
    </div>
  );
}

function Counts({ files }: { files: FileDiff[] }) {
  const lines = files.flatMap(({ lines }) => lines);
  const [added, removed] = ["added", "removed"].map((wanted) =>
    lines.filter(({ kind }) => kind === wanted).length
  );
  return (
    <span class="ggui-diff-counts">
      {added > 0 && <ins>+{added.toLocaleString(locale())}</ins>}{" "}
      {removed > 0 && <del>−{removed.toLocaleString(locale())}</del>}
    </span>
  );
}
