// Rewords the server's errors, which are written for agents, for the person who sent an action.

import { mark } from "../language/mod.ts";
import { fromServer } from "../language/server.ts";
import type { Refusal } from "../wire/types.ts";
import { type Failure, TOO_LARGE } from "./frames.ts";

const REASONS: Record<string, string> = {
  CONTRACT_VIOLATION: mark("Some values need correcting."),
  EPOCH_SUPERSEDED: mark("A newer card replaced this one before it arrived."),
  SESSION_EXPIRED: mark("This card has expired."),
  FORBIDDEN: mark("This link is not allowed to answer."),
  LIMIT_EXCEEDED: TOO_LARGE.message,
  PIPE_FULL: mark("Too many actions are already waiting for the agent."),
};

/** `prefix` is the path of the form's value, in the server's violations. */
export function refusalOf(prefix: string, { code, message, details }: Failure): Refusal {
  const violations = details?.violations?.map(({ field, message, keyword }) => ({
    field: field.startsWith(prefix) ? field.slice(prefix.length).replace(/^\./, "") : "",
    message,
    keyword,
  }));
  return { code, message: fromServer(REASONS[code] ?? message), violations };
}
