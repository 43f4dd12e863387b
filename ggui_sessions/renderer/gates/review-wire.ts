// The types of a review's `view`: tool calls, with every value already written out by the server.

export interface Look {
  as: "text" | "code" | "value";
  text: string;
  language?: string;
  notes: string[];
}

export interface ShownField extends Look {
  name: string;
  mail?: "subject" | "body";
  /** What the agent asked for, if a reviewer has changed it. */
  was?: Look;
}

/** A field's new text. `null` sets it to null, and `false` leaves it out. */
export type Typed = string | null | false;

export interface Control {
  name: string;
  /** As the server's violations name it. */
  path: string;
  as: "line" | "text" | "code" | "choice";
  text: string;
  isNumber?: boolean;
  options?: string[];
  help?: string;
  placeholder?: string;
  blanks: { label: string; typed: null | false }[];
}

export interface CallView {
  id: string;
  name: string;
  description?: string;
  notes?: string[];
  fields: ShownField[];
  decision?: { type: string; label: string; tone: string; message?: string };
  /** The rest is there while the review is open. This is a digest of the arguments. */
  shown?: string;
  /** `asks` labels the message that goes with such a decision. */
  choices?: { type: string; label: string; tone: string; asks?: string }[];
  form?: { controls: Control[]; json: string };
}
