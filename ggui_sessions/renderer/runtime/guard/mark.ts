// Marks each element that is given a pointer handler, as the DOM does not tell who listens.

import { options } from "preact";

const PRESS = /^on(click|d(ou)?ble?click|(pointer|mouse)(down|up)|touch(start|end))$/i;

export function markClickables(): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    const props = vnode.props as Record<string, unknown>;
    if (
      typeof vnode.type === "string" && Object.keys(props).some((k) => PRESS.test(k) && props[k])
    ) {
      props["data-clickable"] = "";
    }
    next?.(vnode);
  };
}
