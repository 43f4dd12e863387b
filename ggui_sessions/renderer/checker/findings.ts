// The errors and warnings that checking an agent's component gives, each with its line and column.

/** Both count from 1. */
export interface Place {
  line: number;
  column: number;
}

export interface Finding extends Place {
  code: string;
  severity: "error" | "warn";
  message: string;
}

export const START: Place = { line: 1, column: 1 };

export function error(code: string, place: Place, message: string): Finding {
  return { code, severity: "error", ...place, message };
}

export function warning(code: string, place: Place, message: string): Finding {
  return { code, severity: "warn", ...place, message };
}

export function listing(names: string[]): string {
  return names.join(", ") || "none";
}
