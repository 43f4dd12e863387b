// The script that uploads and downloads files. A card loads it when it first shows either.

import "./file.css";

export { Download } from "./download.tsx";
export { InlineFile } from "./inline.tsx";
export { Picker } from "./picker.tsx";
