// What a gate asks, who may answer it and who did, in words.

import type { Schema } from "@ggui-ai/wire";
import { Shape } from "../card/schema/shape.ts";
import type { Gate, ResolvedGate } from "../live/frames.ts";
import type { Viewer } from "../live/gates.ts";
import type { Ending } from "../wire/types.ts";

const MAX_NAMED = 5;
const OWN_WORDS: Schema = { type: "string", format: "textarea" };

const ENDINGS: Record<Ending, string> = {
  revoked: "Your link was withdrawn, so it can no longer answer.",
  "link-expired": "Your link has expired, so it can no longer answer.",
  "signed-out": "You are signed out. Reload the page to sign in and answer.",
  deleted: "This card was deleted, so nobody can answer.",
};

export const ASKS: Record<Gate["kind"], string> = {
  permission: "The agent asks for permission",
  ask_user: "The agent has a question",
  form: "The agent needs some details",
};

/** The schema of what a person fills in. A yes or no is chosen, so that neither is the default. */
export function askedBy({ kind, view, schema: given = OWN_WORDS }: Gate): Schema {
  const schema = view?.form ?? given;
  const isYesOrNo = kind === "ask_user" && new Shape(schema).kind === "boolean";
  return isYesOrNo ? { ...schema, enum: [true, false] } : schema;
}

export function audienceOf({ answeredBy, mayAnswer }: Gate, { actor, canAct, ending }: Viewer) {
  if (ending) return { admitted: false, text: ENDINGS[ending] };
  const admitted = canAct && Boolean(mayAnswer);
  if (answeredBy === "anyone") {
    const text = admitted ? "Anyone with this link can answer." : "This link can only view.";
    return { admitted, text };
  }
  if (answeredBy === "operator") {
    const where = admitted ? "" : ", in the admin’s inbox";
    return { admitted, text: `Only a signed-in operator can answer${where}.` };
  }
  const names = answeredBy.slice(0, MAX_NAMED).map(isolated);
  if (answeredBy.length > MAX_NAMED) names.push(`${answeredBy.length - MAX_NAMED} more`);
  const who = new Intl.ListFormat("en", { type: "disjunction" }).format(names);
  if (!admitted) return { admitted, text: `Only ${who} can answer, with their own link.` };
  const you = isolated(actor!.subject!);
  const text = names.length > 1
    ? `Only ${who} can answer. You are answering as ${you}.`
    : `Only you (${you}) can answer.`;
  return { admitted, text };
}

export function whoResolved({ action, source, actor }: ResolvedGate, byViewer: boolean): string {
  if (source === "policy") return action === "deny" ? "as nobody answered in time" : "unanswered";
  if (action === "cancelled") return "by the agent";
  const name = actor.subject && isolated(actor.subject);
  if (byViewer) return name ? `by you (${name})` : "by you";
  // A card in a chat host answers with the agent's key, so the key does not say who used it.
  if (source === "agent") return "by the agent, or by someone in its chat";
  if (source === "operator") return name ? `by ${name}, an operator` : "by an operator";
  return `by ${name ?? "someone with the link"}`;
}

/** Keeps a right-to-left name from reordering the sentence around it. */
function isolated(name: string): string {
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}
