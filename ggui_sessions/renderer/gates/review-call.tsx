// Draws one tool call of a review as it would run: its name, and every argument in full.

import { Badge } from "@ggui-ai/design";
import { type ReactNode, useMemo } from "react";
import { useId } from "../kit/id.ts";
import { t } from "../language/mod.ts";
import { fromServer } from "../language/server.ts";
import type * as code from "../views/code/main.ts";
import { useScript } from "../views/lazy/scripts.ts";
import type { CallView, Look } from "./review-wire.ts";
import "./review.css";

const MARK = /(⟨U\+[\dA-F]{4,6}⟩)/;

export function badgeVariant(tone: string) {
  return tone === "positive" ? "success" : tone === "negative" ? "error" : "default";
}

/** The server spells out hidden characters. This makes them stand out. */
export function Marked({ text }: { text: string }) {
  return (
    <>
      {text.split(MARK).map((part, at) => at % 2 ? <mark key={at} dir="ltr">{part}</mark> : part)}
    </>
  );
}

export function Calls({ calls }: { calls: CallView[] }) {
  return <div className="review">{calls.map((call) => <Call key={call.id} call={call} />)}</div>;
}

interface CallProps {
  call: CallView;
  /** The type of the decision that is about to be sent. */
  chosen?: string;
  children?: ReactNode;
}

export function Call({ call, chosen, children }: CallProps) {
  const id = useId();
  const { decision, fields } = call;
  // While a review is open, one person's approval must not read as the outcome.
  const showsDecision = decision && !(call.choices && decision.type === "approve");
  return (
    <div className="review-call" role="group" aria-labelledby={id} data-chosen={chosen}>
      <div className="review-head">
        <h3 id={id}>
          <Marked text={call.name} />
        </h3>
        {showsDecision && (
          <Badge variant={badgeVariant(decision.tone)} size="sm">{t(decision.label)}</Badge>
        )}
      </div>
      <Notes notes={call.notes ?? []} />
      {call.description && <Description text={call.description} />}
      {fields.length === 0
        ? <p className="gate-note">{t("No arguments")}</p>
        : (
          <dl className="review-fields">
            {fields.map((field) => (
              <div key={field.name} data-as={field.as} data-mail={field.mail}>
                <dt>
                  <Marked text={field.name === "All arguments" ? t(field.name) : field.name} />
                </dt>
                <dd>
                  {field.was && <Shown look={field.was} side="Before" />}
                  <Shown look={field} side={field.was && "After"} />
                </dd>
              </div>
            ))}
          </dl>
        )}
      {decision?.message && (
        <div className="gate-given">
          <p dir="auto">
            <Marked text={decision.message} />
          </p>
        </div>
      )}
      {children}
    </div>
  );
}

/** A tool's description is written for a model, and may run to pages. */
function Description({ text }: { text: string }) {
  const paragraph = (
    <p className="gate-note review-description" dir="auto">
      <Marked text={text} />
    </p>
  );
  return text.length <= 200 ? paragraph : (
    <details>
      <summary>{t("About this tool")}</summary>
      {paragraph}
    </details>
  );
}

function Shown({ look, side }: { look: Look; side?: "Before" | "After" }) {
  return (
    <div className="review-shown" data-side={side}>
      {side && <span className="review-side">{side === "Before" ? t("Before") : t("After")}</span>}
      {look.as === "code" ? <Code {...look} /> : look.text && (
        <div className={`review-${look.as}`}>
          <Marked text={look.text} />
        </div>
      )}
      <Notes notes={look.notes} />
    </div>
  );
}

function Code({ text, language }: Look) {
  // A highlighter would split the marks of hidden characters, which matter more than colours.
  const isColoured = !!language && !MARK.test(text);
  const highlight = useScript<typeof code>("code", isColoured).exports?.highlight;
  const tokens = useMemo(
    () => isColoured ? highlight?.(text, language) : undefined,
    [highlight, text, language],
  );
  return (
    <pre className="review-code"><code>
      {tokens?.map((token, at) => <span key={at} className={token.className}>{token.text}</span>) ??
        <Marked text={text} />}
    </code></pre>
  );
}

function Notes({ notes }: { notes: string[] }) {
  return notes.length ? <p className="review-notes">{notes.map(fromServer).join(" · ")}</p> : null;
}
