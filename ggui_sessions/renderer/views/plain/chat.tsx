// The chat that custom components carry. The built-in card loads its own on demand.

import { Prose } from "../../card/values/scalar.tsx";
import Messages, { type ChatProps } from "../chat/main.tsx";

export function Chat(props: ChatProps) {
  return <Messages {...props} Text={Prose} />;
}
