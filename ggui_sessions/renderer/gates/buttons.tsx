// The buttons that answer a gate (an agent's question), and the row that says how an answer fares.

import { Button } from "@ggui-ai/design";
import type { ReactNode } from "react";
import { Status } from "../card/actions/status.tsx";
import type { Gate } from "../live/frames.ts";
import type { GateStore } from "../live/gates.ts";

interface AtGate {
  gate: Gate;
  store: GateStore;
  children?: ReactNode;
}

interface AnswerButtonProps extends AtGate {
  variant: "primary" | "outline" | "ghost";
  onPress(): void;
}

export function AnswerButton({ gate, store, variant, onPress, children }: AnswerButtonProps) {
  const attempt = store.attemptAt(gate);
  return (
    <Button
      variant={variant}
      aria-disabled={attempt && attempt.status !== "refused"}
      // The rest of a double click may land on another gate, which has moved up.
      onClick={(event) => event.detail < 2 && onPress()}
    >
      {children}
    </Button>
  );
}

export function ButtonRow({ gate, store, children }: AtGate) {
  const attempt = store.attemptAt(gate);
  return (
    <div className="card-buttons">
      {children}
      <div className="card-statuses" role="status">
        {attempt && (
          <Status
            delivery={attempt.status === "refused"
              ? { status: "refused", error: attempt.error }
              : { status: store.viewer.offline ? "offline" : "sending" }}
          />
        )}
      </div>
    </div>
  );
}
