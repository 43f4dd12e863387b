// `@ggui-ai/wire`: all that a component may use to reach its card.

export {
  GguiWireProvider,
  useAction,
  useApp,
  useAuth,
  useCard,
  useContract,
  useDeliveries,
  useGguiContext,
  useRender,
  useStream,
  useWireContext,
} from "./hooks.ts";
export { jsonText, parseJson } from "./json.ts";
export type {
  ActionEntry,
  Answer,
  ChannelEntry,
  Contract,
  Delivery,
  PropEntry,
  Schema,
  SlotEntry,
  Violation,
} from "./types.ts";
export { validate } from "./validate.ts";
