// Stands in for a view until its script has loaded, and shows its rows plainly if that fails.

import { Component, type ComponentChildren, type ComponentType } from "preact";
import { Button } from "../../kit/button.tsx";
import { Alert } from "../../kit/feedback.tsx";
import { mark, t } from "../../language/mod.ts";
import type { RowsProps } from "../types.ts";
import { PlainRows } from "./plain.tsx";
import { useScript } from "./scripts.ts";
import "./view.css";

const VIEW_NAMES: Record<string, string> = {
  board: mark("board"),
  calendar: mark("calendar"),
  chart: mark("chart"),
  chat: mark("chat"),
  compare: mark("comparison"),
  diff: mark("diff"),
  gantt: mark("gantt"),
  grid: mark("grid"),
  map: mark("map"),
  picture: mark("picture"),
  seats: mark("seats"),
  steps: mark("plan"),
  timeline: mark("timeline"),
  tree: mark("tree"),
};

interface LazyViewProps<Props> {
  /** The view's folder, which is also what a person would call it. */
  name: string;
  props: Props;
  /** The fields that the view draws. */
  fields: (string | undefined)[];
  /** The view is laid out as a part of the card, and not in a box of its own. */
  bare?: boolean;
}

export function LazyView<Props extends RowsProps>(given: LazyViewProps<Props>) {
  const { name, props, fields, bare } = given;
  const { exports, failed, retry } = useScript<{ default: ComponentType<Props> }>(name);
  const view = t(VIEW_NAMES[name] ?? name);
  const plain = (trouble: string, button?: ComponentChildren) => (
    <>
      <Alert variant="warning" role="status">
        {t(trouble, { view })} {button}
      </Alert>
      <PlainRows {...props} fields={fields} />
    </>
  );
  return (
    <div class={bare && exports ? undefined : "ggui-view"}>
      {exports
        ? (
          <CrashGuard
            rows={props.rows}
            instead={plain(mark("The {view} could not be drawn, so here is a plain list."))}
          >
            <exports.default {...props} />
          </CrashGuard>
        )
        : failed
        ? plain(
          mark("The {view} could not be loaded, so here is a plain list."),
          <span data-ggui-reading>
            <Button variant="outline" size="xs" onClick={retry}>{t("Try again")}</Button>
          </span>,
        )
        : <div class="ggui-view-loading" role="status">{t("Loading the {view}…", { view })}</div>}
    </div>
  );
}

/** It draws the view again when the rows next change. */
class CrashGuard extends Component<
  { rows: unknown; instead: ComponentChildren; children: ComponentChildren },
  { crashed?: { rows: unknown } }
> {
  override componentDidCatch(error: unknown): void {
    // The plain rows threw as well, so the fault is in the caller's `renderRow`.
    if (this.#crashed()) throw error;
    console.error(error);
    this.setState({ crashed: { rows: this.props.rows } });
  }

  override render() {
    return this.#crashed() ? this.props.instead : this.props.children;
  }

  #crashed() {
    return this.state.crashed && this.state.crashed.rows === this.props.rows;
  }
}
