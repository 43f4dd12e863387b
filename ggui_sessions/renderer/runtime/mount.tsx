// Renders a card's component with its props. It labels and disables a card that is no longer live,
// and shows a notice if the component crashes.

import { Alert, Badge } from "@ggui-ai/design";
import { Component, type ComponentChildren, type FunctionComponent, render } from "preact";
import { useLayoutEffect, useMemo, useRef } from "react";
import { applyLookToDocument } from "../kit/look.ts";
import { mark, t } from "../language/mod.ts";
import { isLayoutPending } from "../views/lazy/scripts.ts";
import { GguiWireProvider, useViewField } from "../wire/hooks.ts";
import type { CardStore } from "../wire/store.ts";
import type { CardState, Ending, Values } from "../wire/types.ts";
import { showWhenLoaded } from "./first-sight.ts";
import { keepFocus } from "./focus.ts";
import { markClickables } from "./guard/mark.ts";
import { lockControls } from "./lock.ts";
import "./frame.css";

export type Card = FunctionComponent<Values>;

const LABELS: Partial<Record<CardState | Ending, [name: string, meaning: string]>> = {
  frozen: [mark("Superseded"), mark("A newer card has replaced this one.")],
  expired: [mark("Expired"), mark("This card no longer takes answers.")],
  readonly: [mark("View only"), mark("You can read this card, but not answer it.")],
  revoked: [
    mark("Revoked"),
    mark("Your link was withdrawn, so this card takes no more answers from it."),
  ],
  "signed-out": [mark("Signed out"), mark("Reload the page to sign in again.")],
  "link-expired": [mark("Link expired"), mark("This card takes no more answers from it.")],
  deleted: [mark("Deleted"), mark("This card no longer takes answers.")],
};

/** `shown` is called once the person can see the card. */
export function mountCard(root: HTMLElement, store: CardStore, card: Card, shown?: () => void) {
  markClickables();
  keepFocus(root);
  render(
    <GguiWireProvider store={store}>
      <Shell card={card} />
    </GguiWireProvider>,
    root,
  );
  // A card that takes over the focus must be able to give it to one of its controls.
  showWhenLoaded(root, () => isLayoutPending() && !document.hasFocus()).then(shown);
}

function Shell({ card }: { card: Card }) {
  const state = useViewField("state");
  const ending = useViewField("ending");
  const props = useViewField("props");
  const look = useViewField("look");
  // An effect would run after those of the card's views, which measure text and read colours.
  useMemo(() => applyLookToDocument(look), [look]);
  const body = useRef<HTMLDivElement>(null);
  const live = state === "live";
  useLayoutEffect(() => live ? undefined : lockControls(body.current!), [live]);

  // Called rather than given JSX props, which would swallow a prop named `key` or `ref`.
  const Content = useMemo(() => ({ values }: { values: Values }) => card(values), [card]);
  const label = LABELS[state === "readonly" && ending || state];
  return (
    <div class="ggui-shell" data-state={state}>
      <div role="status">
        {label && (
          <p class="ggui-shell-label">
            <Badge size="sm">{t(label[0])}</Badge> {t(label[1])}
          </p>
        )}
      </div>
      <div class="ggui-shell-body" ref={body}>
        <CrashNotice retryOn={props}>
          <Content values={props} />
        </CrashNotice>
      </div>
    </div>
  );
}

interface CrashNoticeProps {
  retryOn: unknown;
  children: ComponentChildren;
}

class CrashNotice extends Component<CrashNoticeProps, { crashedOn?: unknown }> {
  override componentDidCatch(error: unknown): void {
    console.error(error);
    this.setState({ crashedOn: this.props.retryOn });
  }

  override render() {
    if (this.state.crashedOn !== this.props.retryOn) return this.props.children;
    return (
      <Alert variant="error" title={t("This card could not be drawn.")}>
        {t("Whatever you already sent is safe. It will try again when the agent next changes it.")}
      </Alert>
    );
  }
}
