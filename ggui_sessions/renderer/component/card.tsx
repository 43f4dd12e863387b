// Loads and draws the custom component that an agent wrote. If it throws while it is drawn, the
// built-in card is shown. If it throws later, as in an event handler, the person is told.

import { Alert, Button, Stack, Text } from "@ggui-ai/design";
import { useDeliveries } from "@ggui-ai/wire";
import { Component, type ComponentChildren, type ComponentType, h } from "preact";
import { useMemo, useState } from "react";
import { Status } from "../card/actions/status.tsx";
import BuiltInCard from "../card/mod.tsx";
import { t } from "../language/mod.ts";
import type { CardView, Values } from "../wire/types.ts";
import { catchInHandlers, SCRIPT_NAME, useComponentErrors } from "./errors.ts";
import { followReactForms } from "./fields.ts";
import { toComponent } from "./integers.ts";
import { asFunction, MODULES, type Modules } from "./modules.ts";
import { enableForms } from "./submitting.ts";
import type { Card } from "../runtime/mount.tsx";
import "../kit/extras.css";
import "./component.css";

type Link = (modules: Modules) => ComponentType<Values>;

/** The card for any view. The document's policy must allow inline scripts, and nothing more. */
export function cardFor({ componentCode }: Pick<CardView, "componentCode">): Card {
  if (!componentCode) return BuiltInCard;
  catchInHandlers();
  enableForms();
  followReactForms();
  const showsProgress = componentCode.includes("useDeliveries");
  let own: ComponentType<Values> | undefined;

  function Own({ values }: { values: Values }) {
    own ??= load(componentCode!)(MODULES);
    // A component may sort a list in place, and the agent's next change applies to these props.
    const copy = useMemo(() => structuredClone(values), [values]);
    return (
      <>
        {withProps(own, toComponent(copy))}
        {!showsProgress && <LastDelivery />}
      </>
    );
  }
  return (values) => (
    <FallBack values={values}>
      <Own values={values} />
    </FallBack>
  );
}

function load(code: string): Link {
  const script: HTMLScriptElement & { link?: Link } = document.createElement("script");
  const name = `//# sourceURL=${SCRIPT_NAME}`;
  script.textContent = `document.currentScript.link = ${asFunction(code)}\n${name}`;
  document.head.append(script);
  script.remove();
  if (!script.link) throw new Error("The component's script did not run.");
  return script.link;
}

/** JSX would swallow a prop named `key` or `ref`. */
function withProps(type: ComponentType<Values>, values: Values) {
  return Object.assign(h(type, null), { props: values });
}

/** `useAction` has no result, so without this a refused action would pass unnoticed. */
function LastDelivery() {
  const delivery = useDeliveries().at(-1);
  return (
    <div class="ggui-shell-delivery" role="status">
      {delivery && <Status delivery={delivery} withFields />}
    </div>
  );
}

/** It does not try again on a repaint, which would clear what was typed in the built-in card. */
function FallBack({ values, children }: { values: Values; children: ComponentChildren }) {
  const { error, report, dismiss } = useComponentErrors();
  const [replaced, setReplaced] = useState<"crashed" | "chosen">();
  const onCrash = (thrown: unknown) => {
    console.error(thrown);
    report(thrown);
    setReplaced("crashed");
  };
  if (replaced) {
    return (
      <Stack>
        {replaced === "crashed" && (
          <Alert variant="warning" role="status">
            {t(
              "This card's own design could not be drawn, so here is a plain one. It works the same.",
            )}
          </Alert>
        )}
        {withProps(BuiltInCard, values)}
      </Stack>
    );
  }
  return (
    <>
      <Boundary onCrash={onCrash}>{children}</Boundary>
      {error && (
        <Alert
          className="ggui-shell-error"
          variant="error"
          title={t("This card's code failed, so what you just did may not have worked.")}
          closable
          onClose={dismiss}
        >
          <Stack align="start">
            <Text size="sm" tone="inherit">{error.message}</Text>
            <Button variant="outline" size="sm" onClick={() => setReplaced("chosen")}>
              {t("Use a plain card instead")}
            </Button>
          </Stack>
        </Alert>
      )}
    </>
  );
}

class Boundary extends Component<
  { onCrash(thrown: unknown): void; children: ComponentChildren },
  { crashed?: boolean }
> {
  override componentDidCatch(thrown: unknown): void {
    this.setState({ crashed: true });
    this.props.onCrash(thrown);
  }

  override render() {
    return !this.state.crashed && this.props.children;
  }
}
