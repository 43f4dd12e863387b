// Draws a single value as its view says: as text, a number, a date, a badge, a link or a picture.

import { Badge, Image, Link, Markdown, MarkdownInline, Progress } from "@ggui-ai/design";
import { inSentence, percentText, t } from "../../language/mod.ts";
import { numberOf } from "../../views/lazy/fields.ts";
import { Code } from "../../views/lazy/mod.tsx";
import { momentOf } from "../../views/lazy/times.ts";
import { own } from "../schema/json.ts";
import { plainWords } from "../schema/words.ts";
import { format, isEmpty, shareOf, type Shown } from "./format.ts";
import { TimeLeft } from "./time-left.tsx";
import { isLessBetter, isPlainlyMarkdown, statusTone, warningOf } from "./vocabulary.ts";

const WEB_ADDRESS = /^https?:\/\/\S+$/i;
/** A reference such as `BRK-8801` or `EK21 XRP` stays on one line, and a minus by its amount. */
const UNBROKEN = /^(?=.*\d)([A-Z\d][A-Z\d /-]{2,11}|[-+]\S{2,16})$/;
const MAIL_ADDRESS = /^[^\s@:/]+@[^\s@:/]+$/;

export function isWebAddress(value: unknown): value is string {
  return typeof value === "string" && WEB_ADDRESS.test(value);
}

export function Scalar(props: Shown & { label: string; inline?: boolean }) {
  const { view, value, label } = props;
  if (isEmpty(value)) return <span className="card-none">–</span>;
  const text = format(props);
  const number = numberOf(value);
  const warning = warningOf(props);
  switch (typeof value === "boolean" && view.as !== "secret" ? "badge" : view.as) {
    case "badge":
    case "status":
      return (
        <Badge variant={statusTone(view, value) ?? "default"}>
          <bdi>{text}</bdi>
        </Badge>
      );
    case "date": {
      const moment = momentOf(value);
      if (!moment) break;
      const countsDown = view.countdown && !moment.wallClock && !moment.wholeDay;
      return (
        <time
          dateTime={typeof value === "string" ? value : moment.date.toJSON()}
          data-unbroken={view.brief && text.length < 20 || undefined}
        >
          {text}
          {countsDown && <TimeLeft until={+moment.date} />}
        </time>
      );
    }
    case "link":
      if (!isWebAddress(text) && !MAIL_ADDRESS.test(text)) break;
      return (
        <Link href={isWebAddress(text) ? text : `mailto:${text}`}>
          <bdi>{text.replace(/^https:\/\/(www\.)?|\/$/g, "")}</bdi>
        </Link>
      );
    case "image":
      if (!/^(https:\/\/|data:image\/)/i.test(text)) break;
      return <Image className="card-image" src={text} alt={label} />;
    case "color":
      if (!/^#[\da-f]{3,8}$/i.test(text)) break;
      return <bdi className="card-color" style={{ "--color": text }}>{text}</bdi>;
    case "progress":
      if (number === undefined) break;
      return <Progress value={shareOf(view, value)} max={1} label={label} showLabel />;
    case "rating":
      if (number === undefined) break;
      return <Rating value={number} max={view.max ?? 5} text={text} />;
    case "code":
      return <Code text={text} language={view.language} />;
    case "prose":
    case "document":
      if (warning) break;
      return <Prose text={text} declared={view.as === "document"} inline={props.inline} />;
  }
  const trend = view.signed && number
    ? number > 0 !== isLessBetter(label) ? "good" : "bad"
    : undefined;
  const written = (
    <bdi
      className="card-text"
      data-trend={trend}
      data-mark={warning}
      data-unbroken={UNBROKEN.test(text) || undefined}
    >
      {text}
    </bdi>
  );
  const target = numberOf(own(props.holder, view.of ?? ""));
  if (number === undefined || !target || target < 0) return written;
  const share = percentText(number / target);
  const total = (view.ofLabel ?? plainWords(view.of!)).replace(/^.(?![A-Z])/, inSentence);
  const said = t("{part} of {total}", { part: share, total });
  return (
    <div className="card-measured">
      {written}
      <Progress value={number} max={target} size="sm" label={said} />
      <small aria-hidden="true">{said}</small>
    </div>
  );
}

/** Text is Markdown only where the view declares it, or it plainly is. */
export function Prose(props: { text: string; declared?: boolean; inline?: boolean }) {
  const { text, declared, inline } = props;
  if (!declared && !isPlainlyMarkdown(text)) {
    return (
      <div className="card-prose card-text">
        {text.split(/\n\n(?!\n)/).map((paragraph, at) => <p key={at} dir="auto">{paragraph}</p>)}
      </div>
    );
  }
  return inline && !text.includes("\n")
    ? <MarkdownInline markdown={text} />
    : <Markdown className="card-prose" markdown={text} headingLevel={inline ? 3 : 2} />;
}

function Rating({ value, max, text }: { value: number; max: number; text: string }) {
  return (
    <span
      className="card-rating"
      role="img"
      aria-label={t("{part} of {total}", { part: text, total: max })}
    >
      <span style={{ "--share": `${100 * value / max}%` }}>{"★".repeat(max)}</span>
      {!Number.isInteger(value) && ` ${text}`}
    </span>
  );
}
