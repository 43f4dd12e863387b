// Draws one action: its button, and the form or the confirmation that the button opens.

import { Alert, Button } from "@ggui-ai/design";
import { jsonText, useWireContext } from "@ggui-ai/wire";
import { type ReactNode, useContext, useLayoutEffect, useMemo, useRef, useState } from "react";
import { t } from "../../language/mod.ts";
import { TYPED_IN } from "../../runtime/anchor.ts";
import { SchemaForm } from "../form/mod.tsx";
import { CardModel, sentAt, storedId } from "../model.ts";
import { withChanges } from "../rows/reshape.ts";
import { isObject, own } from "../schema/json.ts";
import { formKey, useCarriedTexts, useDraft, useReopening } from "./drafts.ts";
import { type BoundAction, initialOf, payloadOf, schemaOf } from "./bound.ts";
import { dismiss } from "./on-screen.ts";
import { fieldAt } from "./sources.ts";
import { violationsOf, wasRefused } from "./status.tsx";

const FRAME_GROWTH_MS = 120;
const CONTROLS = "input, select, textarea, button";

interface ActionButtonProps extends BoundAction {
  open: boolean;
  onToggle(): void;
  primary?: boolean;
  small?: boolean;
  disabled?: boolean;
  /** Tells a screen reader which row this is. */
  about?: string;
}

export function ActionButton(props: ActionButtonProps) {
  const { action, fixed, delivery, open, onToggle, ...appearance } = props;
  const { label, confirm } = action;
  const opens = action.asks.length > 0 || confirm || props.unsent;
  const button = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(open);
  useLayoutEffect(() => {
    // Closing the panel has dropped the focus, unless the person has moved on.
    const page = button.current!.ownerDocument;
    if (wasOpen.current && !open && page.hasFocus() && page.activeElement === page.body) {
      button.current!.focus({ preventScroll: true });
    }
    wasOpen.current = open;
  }, [open]);
  useReopening(formKey(action.name, fixed), delivery, (wasAsked) => {
    // Opening closes any other panel, so it is left to a person who has gone on to something else.
    const isIdle = document.activeElement?.matches("body, #card") ||
      document.activeElement === button.current;
    if (action.asks.length && !open && (wasAsked || isIdle)) onToggle();
  });
  return (
    <Button
      ref={button}
      variant={appearance.primary && !open ? "primary" : "outline"}
      size={appearance.small ? "sm" : "md"}
      disabled={appearance.disabled}
      title={action.view.help}
      data-destructive={action.view.tone === "danger" || undefined}
      data-about={formKey(action.name, fixed)}
      aria-label={appearance.about && `${label}: ${appearance.about}`}
      aria-expanded={opens ? open : undefined}
      // Ignore a double click's second press, so that the focus stays in the opened panel.
      onMouseDown={(event) => event.detail > 1 && event.preventDefault()}
      onClick={(event) => {
        if (opens ? event.detail > 1 : event.detail === 2) return;
        if (opens) onToggle();
        else if (action.view.as !== "refresh" || isContextValid()) action.send(payloadOf(props));
      }}
    >
      {label}
      {action.asks.length > 0 && "…"}
    </Button>
  );
}

/** Takes the focus, and closes once the server has the action, or on Escape. */
export function ActionPanel(
  { onClose, isNamed, ...bound }: BoundAction & { onClose(): void; isNamed?: boolean },
) {
  const { action, fixed, delivery } = bound;
  const box = useRef<HTMLDivElement>(null);
  const store = useWireContext();
  const earlier = useRef(storedId(delivery));
  const isNew = delivery?.actionId !== earlier.current;
  const stored = isNew && !wasRefused(delivery) && storedId(delivery);
  useLayoutEffect(() => {
    // A panel also appears unasked, as when a filter lets its row back in.
    const isTyping = document.activeElement?.matches(TYPED_IN);
    return document.hasFocus() && !isTyping
      ? enter(box.current!, !wasRefused(delivery))
      : undefined;
  }, []);
  useLayoutEffect(() => void (stored && onClose()), [stored]);

  const cancel = () => {
    store.keepDraft(formKey(action.name, fixed), undefined);
    if (wasRefused(delivery)) dismiss(store, delivery);
    onClose();
  };
  const confirm = () => {
    action.send(payloadOf(bound));
    onClose();
  };
  return (
    <div
      className="card-panel"
      ref={box}
      onKeyDown={(event) => event.key === "Escape" && !event.isComposing && onClose()}
    >
      {isNamed && action.asks.length > 0 && <strong dir="auto">{action.label}</strong>}
      {bound.unsent && (
        <Alert variant="warning">
          {t("Your changes above are not included. To send them, press “{name}” first.", {
            name: bound.unsent,
          })}
        </Alert>
      )}
      {action.asks.length
        ? (
          <ActionForm
            {...bound}
            delivery={isNew || wasRefused(delivery) ? delivery : undefined}
          >
            {(submit) => (
              <div className="card-buttons">
                {submit}
                <Button variant="ghost" onClick={cancel}>{t("Cancel")}</Button>
              </div>
            )}
          </ActionForm>
        )
        : <Confirmation {...bound} onConfirm={confirm} onCancel={onClose} />}
    </div>
  );
}

interface ActionFormProps extends BoundAction {
  /** Places the submit button. */
  children(submit: ReactNode): ReactNode;
}

export function ActionForm({ children, ...bound }: ActionFormProps) {
  const { action, fixed, delivery, sources } = bound;
  const { name, view, confirm } = action;
  const [unconfirmed, setUnconfirmed] = useState<{ data: unknown }>();
  const button = useRef<HTMLButtonElement>(null);
  const schema = useMemo(() => schemaOf(bound), [
    action.schema,
    sources.props,
    sources.streams,
    sources.row,
  ]);
  const starts = initialOf(bound);

  // These slots have one of this form's fields as their control.
  const shared = useContext(CardModel).slots
    .filter((slot) => slot.view.as === "field" && slot.view.action === name && !sources.row);
  const filled = shared.filter(({ value }) => value !== "" && value !== null);
  const given = filled.length
    ? withChanges(starts, Object.fromEntries(filled.map((slot) => [slot.view.field, slot.value])))
    : starts;
  const carried = useCarriedTexts(bound);
  const stored = useRef(storedId(delivery));
  stored.current = storedId(delivery) ?? stored.current;
  useLayoutEffect(() => {
    for (const slot of view.keep || !delivery ? [] : shared) {
      const isWritten = fieldAt(action.node, slot.view.field!)?.kind === "prose";
      if (isWritten && slot.value === sentAt(delivery!, slot.view.field!)) slot.set("");
    }
  }, [stored.current]);

  const controls =
    () => [...button.current?.closest(".card-form")?.querySelectorAll(CONTROLS) ?? []];
  const { draft, refused, onDraft, send } = useDraft(bound, !!view.keep, controls);
  // A quick typist has begun the next message behind the last, before the server had that one.
  useLayoutEffect(() => {
    if (view.as !== "composer" || !delivery || !draft?.fields || draft.sent) return;
    const fields = Object.entries(draft.fields).map(([key, field]) => {
      const sent = sentAt(delivery, key);
      const goesOn = typeof sent === "string" && field.text?.startsWith(sent);
      return [key, goesOn ? { text: field.text!.slice(sent.length) } : field];
    });
    onDraft({ ...draft, fields: Object.fromEntries(fields) });
  }, [stored.current]);
  // What was sent stays until the server has it, and comes back if it is refused.
  const returned = refused ?? (storedId(delivery) ? undefined : delivery);

  const share = (value: unknown) => {
    for (const { view, schema, set } of shared) {
      set(own(isObject(value) ? value : {}, view.field!) ?? (schema.type === "string" ? "" : null));
    }
  };
  const closeConfirmation = (confirmed: boolean) => {
    if (confirmed) send(unconfirmed!.data);
    setUnconfirmed(undefined);
    button.current!.focus();
  };
  return (
    <>
      {view.help && <p className="card-lead" dir="auto">{view.help}</p>}
      <SchemaForm
        {...{ schema, name, fixed }}
        initial={returned ? returned.data : carried ? withChanges(given, carried) : given}
        asker={{ action: action.name }}
        steps={view.steps}
        refused={violationsOf(refused)}
        resetOn={view.keep ? jsonText(starts) : stored.current}
        draft={draft}
        onDraft={onDraft}
        onChange={(value) => {
          setUnconfirmed(undefined);
          share(value);
        }}
        onSubmit={(data) => confirm ? setUnconfirmed({ data }) : send(data)}
      >
        {(submit, instead) =>
          children(
            instead ?? (
              <Button
                key={name}
                ref={button}
                variant={view.tone === "danger" ? "danger" : "primary"}
                data-about={formKey(name, fixed)}
                onClick={submit}
              >
                {action.label}
              </Button>
            ),
          )}
      </SchemaForm>
      {unconfirmed && (
        <div className="card-panel">
          <Confirmation
            {...bound}
            onConfirm={() => closeConfirmation(true)}
            onCancel={() => closeConfirmation(false)}
          />
        </div>
      )}
    </>
  );
}

// A sandboxed frame may not open the browser's own dialog.
function Confirmation(props: BoundAction & { onConfirm(): void; onCancel(): void }) {
  const { label, view } = props.action;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => enter(box.current!), []);
  const onKeyDown = (event: KeyboardEvent) => {
    // A key that is still held from opening this must not answer it.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key !== "Escape") return;
    event.stopPropagation();
    props.onCancel();
  };
  const question = t("{name}: are you sure?", { name: label });
  return (
    <div
      ref={box}
      className="card-confirm"
      role="group"
      aria-label={question}
      onKeyDown={onKeyDown}
    >
      <strong dir="auto">{question}</strong>
      <div className="card-buttons">
        <Button
          size="sm"
          variant={view.tone === "danger" ? "danger" : "primary"}
          data-about={formKey(props.action.name, props.fixed)}
          onClick={(event: MouseEvent) => event.detail < 2 && props.onConfirm()}
        >
          {t("Confirm")}
        </Button>
        <Button size="sm" variant="ghost" onClick={props.onCancel}>{t("Go back")}</Button>
      </div>
    </div>
  );
}

/** A recalculation would use a faulty control's earlier value, so that control gets the focus. */
function isContextValid(): boolean {
  const faulty = document.querySelector<HTMLElement>(".card-context [aria-invalid=true]");
  faulty?.focus();
  return !faulty;
}

/** Focuses what has just opened. It can be scrolled to only once the frame has grown to hold it. */
function enter(panel: HTMLElement, scrolls = true): (() => void) | undefined {
  const first = panel.querySelector<HTMLElement>(CONTROLS);
  const chosen = first?.closest("[role=radiogroup]")?.querySelector<HTMLElement>(":checked");
  (chosen ?? first)?.focus({ preventScroll: true });
  if (!scrolls) return;
  const timer = setTimeout(() => panel.scrollIntoView({ block: "nearest" }), FRAME_GROWTH_MS);
  return () => clearTimeout(timer);
}
