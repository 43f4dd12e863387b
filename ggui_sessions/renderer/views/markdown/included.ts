// A bundle that imports this carries the Markdown parser, and never has to load it.

import { includeScript } from "../lazy/scripts.ts";
import * as markdown from "./main.ts";

includeScript("markdown", markdown);
