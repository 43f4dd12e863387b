// Reads a unified diff. Models write wrong line counts and leave out headers, so it is lenient.

export interface Line {
  /** A `note` is about the code, such as the heading of a hunk. */
  kind: "same" | "added" | "removed" | "note";
  text: string;
  before?: number;
  after?: number;
}

export interface FileDiff {
  path?: string;
  oldPath?: string;
  status?: "Added" | "Deleted";
  lines: Line[];
}

const HUNK = /^@@+ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const KINDS: Record<string, Line["kind"]> = { "+": "added", "-": "removed" };
const UNSHOWN = /^(index [0-9a-f]+\.\.|(dis)?similarity index |(rename|copy) (from|to) |={20,}$)/;

/** Gives nothing for a text that is no diff. */
export function parsePatch(patch: string): FileDiff[] {
  const texts = patch.trimEnd().replace(/^\s*```\w*\r?\n([^]*)\n```$/, "$1").split(/\r?\n/);
  const files: FileDiff[] = [];
  let file: FileDiff = { lines: [] };
  let [before, after, promised, inHeader] = [1, 1, 0, false];
  const begin = (named: Partial<FileDiff>) => {
    files.push(file);
    file = { ...named, lines: [] };
    [before, after, promised, inHeader] = [1, 1, 0, true];
  };

  for (let at = 0; at < texts.length; at++) {
    const text = texts[at];
    const hunk = HUNK.exec(text);
    // Inside a hunk, these could be a removed `-- comment` and an added `++ line`.
    const namesFiles = text.startsWith("--- ") && texts[at + 1]?.startsWith("+++ ") &&
      (promised <= 0 || texts[at + 2]?.startsWith("@@"));
    if (text.startsWith("diff --git ")) {
      const [, oldPath, path] = /^diff --git "?(?:a\/)?(.*?)"? "?b\/(.*?)"?$/.exec(text) ?? [];
      begin({ oldPath, path });
    } else if (namesFiles) {
      const [oldPath, path] = [pathIn(text, "a/"), pathIn(texts[++at], "b/")];
      if (!inHeader) begin({});
      const status = !oldPath ? "Added" : !path ? "Deleted" : undefined;
      Object.assign(file, { oldPath, path: path ?? oldPath, status });
      inHeader = false;
    } else if (text.startsWith("@@")) {
      if (hunk) [before, after] = [Number(hunk[1]) || 1, Number(hunk[3]) || 1];
      promised = hunk ? Number(hunk[2] ?? 1) + Number(hunk[4] ?? 1) : 0;
      inHeader = false;
      file.lines.push({ kind: "note", text });
    } else if (inHeader && /^(new|deleted) file mode/.test(text)) {
      file.status = text.startsWith("new") ? "Added" : "Deleted";
    } else if (text.startsWith("\\ ") || inHeader && !/^[-+ ]/.test(text)) {
      if (!UNSHOWN.test(text)) file.lines.push({ kind: "note", text });
    } else {
      const kind = KINDS[text[0]] ?? "same";
      promised -= kind === "same" ? 2 : 1;
      inHeader = false;
      file.lines.push({
        kind,
        text: text.replace(/^[-+ ]/, ""),
        before: kind === "added" ? undefined : before++,
        after: kind === "removed" ? undefined : after++,
      });
    }
  }
  files.push(file);

  const [first, ...named] = files;
  if (!named.length) return first.lines.some(({ kind }) => kind !== "same") ? [first] : [];
  // Whatever comes before the first file, such as a commit's message, is not code.
  const preamble = texts.slice(0, first.lines.length).filter((text) => text.trim());
  if (first.lines.some(({ kind }) => kind === "note")) return files;
  named[0].lines.unshift(...preamble.map((text): Line => ({ kind: "note", text })));
  return named;
}

function pathIn(header: string, prefix: string): string | undefined {
  const path = header.slice(4).split("\t")[0].trim().replace(/^"(.*)"$/, "$1");
  return path === "/dev/null" ? undefined : path.startsWith(prefix) ? path.slice(2) : path;
}
