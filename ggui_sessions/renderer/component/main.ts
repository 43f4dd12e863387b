// The script of a frame that shows an agent's custom component. It includes the whole design kit.

import { cardFor } from "./card.tsx";
import { runFrame } from "../runtime/frame.ts";

runFrame(cardFor);
