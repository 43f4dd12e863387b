// The built-in card loads this view on demand. Custom components carry it.

export { Tree as default } from "../plain/tree.tsx";
