// Sets `data-clickable` on each element that has a pointer handler, so that the click guard can
// find it. The DOM has no way to list event listeners.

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
