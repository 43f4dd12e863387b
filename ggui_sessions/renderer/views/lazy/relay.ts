// Gets a view's script through the chat host, whose policy may block this server's origin.

import type { Host } from "../../host/bridge.ts";
import { loaders } from "./scripts.ts";

export function relayScriptsThrough(host: Host): void {
  loaders.push(
    async (name) => run((await host.call<{ script?: string }>("load_view", { name })).script),
    async (name) => {
      const uri = `ui://ggui/view/${name}`;
      const read = await host.request<{ contents: { text: string }[] }>("resources/read", { uri });
      run(read.contents[0].text);
    },
  );
}

/** Every host allows inline scripts, because the shell itself is one. */
function run(textContent = ""): void {
  const element = Object.assign(document.createElement("script"), { textContent });
  document.head.appendChild(element).remove();
}
