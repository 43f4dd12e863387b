// Loads and draws the custom component that an agent wrote. If it throws, the built-in card is
// shown.

import { Alert, Stack } from "@ggui-ai/design";
import { useDeliveries } from "@ggui-ai/wire";
import { Component, type ComponentChildren, type ComponentType, h } from "preact";
import { Status } from "../card/actions/status.tsx";
import BuiltInCard from "../card/mod.tsx";
import type { CardView, Values } from "../wire/types.ts";
import { toComponent } from "./integers.ts";
import { asFunction, MODULES, type Modules } from "./modules.ts";
import type { Card } from "../runtime/mount.tsx";
import "../kit/extras.css";
import "./component.css";

type Link = (modules: Modules) => ComponentType<Values>;

/** The card for any view. The document's policy must allow inline scripts, and nothing more. */
export function cardFor({ componentCode }: Pick<CardView, "componentCode">): Card {
  if (!componentCode) return BuiltInCard;
  const showsProgress = componentCode.includes("useDeliveries");
  let own: ComponentType<Values> | undefined;

  function Own({ values }: { values: Values }) {
    own ??= load(componentCode!)(MODULES);
    return (
      <>
        {withProps(own, toComponent(values))}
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
  script.textContent = `document.currentScript.link = ${asFunction(code)}`;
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
class FallBack extends Component<
  { values: Values; children: ComponentChildren },
  { crashed?: boolean }
> {
  override componentDidCatch(error: unknown): void {
    if (this.state.crashed) throw error;
    console.error(error);
    this.setState({ crashed: true });
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Stack>
        <Alert variant="warning" role="status">
          This card's own design could not be drawn, so here is a plain one. It works the same.
        </Alert>
        {withProps(BuiltInCard, this.props.values)}
      </Stack>
    );
  }
}
