// The script that draws gates (an agent's questions). The card page loads it on the first gate.

import "../views/markdown/included.ts";
import { mountGates } from "./mod.tsx";

Object.assign(globalThis, { mountGates });
