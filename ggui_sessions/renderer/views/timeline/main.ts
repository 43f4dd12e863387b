// The built-in card loads this view on demand. Custom components carry it.

export { Timeline as default } from "../plain/timeline.tsx";
