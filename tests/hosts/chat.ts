// A chat page made of the official MCP client and the official MCP Apps host bridge.

import { Client, StreamableHTTPClientTransport } from "npm:@modelcontextprotocol/client@2.6.0";
import {
  AppBridge,
  getToolUiResourceUri,
  PostMessageTransport,
} from "npm:@modelcontextprotocol/ext-apps@2.2.0/app-bridge";

const ABOUT = { name: "chat", version: "1" };
const client = new Client(ABOUT, {
  capabilities: {
    extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
  },
});
/** What each frame has asked of the host, and its bridge. */
const frames = [];
const toolCalls = [];

/** The standard's default, widened only by what the resource declares. */
function policy({ connectDomains = ["'none'"], resourceDomains = [] } = {}) {
  const resources = resourceDomains.join(" ");
  // Scripts lack 'self', because this page is on the server's origin and a real host's is not.
  return `default-src 'none'; script-src 'unsafe-inline' ${resources}; ` +
    `style-src 'self' 'unsafe-inline' ${resources}; img-src 'self' data: ${resources}; ` +
    `media-src 'self' data:; connect-src ${connectDomains.join(" ")}`;
}

async function connect(key) {
  const transport = new StreamableHTTPClientTransport(new URL("/mcp", location.href), {
    requestInit: { headers: { Authorization: `Bearer ${key}` } },
    fetch(url, init) {
      const { method, params } = JSON.parse(init?.body ?? "{}");
      if (method === "tools/call") toolCalls.push(params.name);
      return fetch(url, init);
    },
  });
  await client.connect(transport);
}

async function mount({ uri, html, input, result, network, lacks = [], context = {} }) {
  const { tools } = await client.listTools();
  uri ??= getToolUiResourceUri(tools.find(({ name }) => name === "ggui_render"));
  const [{ text, _meta }] = (await client.readResource({ uri })).contents;

  const offered = [
    "serverTools",
    "serverResources",
    "openLinks",
    "message",
    "updateModelContext",
    "downloadFile",
  ]
    .filter((name) => !lacks.includes(name));
  const capabilities = Object.fromEntries(offered.map((name) => [name, {}]));
  const relays = offered.includes("serverTools");
  const bridge = new AppBridge(relays ? client : null, ABOUT, capabilities, {
    hostContext: context,
  });
  if (!relays && offered.includes("serverResources")) {
    bridge.onreadresource = (params) => client.readResource(params);
  }
  const heard = { heights: [], messages: [], contexts: [], links: [], downloads: [] };
  const note = (list) => (params) => Promise.resolve(list.push(params)).then(() => ({}));
  if (offered.includes("message")) bridge.onmessage = note(heard.messages);
  bridge.onupdatemodelcontext = note(heard.contexts);
  bridge.onopenlink = note(heard.links);
  bridge.ondownloadfile = note(heard.downloads);
  bridge.onrequestdisplaymode = ({ mode }) => Promise.resolve({ mode: heard.mode = mode });

  const iframe = document.createElement("iframe");
  iframe.sandbox.add("allow-scripts");
  iframe.style.cssText = "display: block; width: 100%; height: 60px; border: 0";
  iframe.style.colorScheme = context.theme ?? "light";
  document.querySelector("main").append(iframe);
  bridge.onsizechange = ({ height }) => {
    heard.heights.push(height);
    iframe.style.height = `${height}px`;
  };
  const initialized = new Promise((resolve) => bridge.oninitialized = resolve);
  await bridge.connect(new PostMessageTransport(iframe.contentWindow, iframe.contentWindow));
  const csp = policy(network ? _meta.ui.csp : undefined);
  const tag = `<meta http-equiv="Content-Security-Policy" content="${csp}">`;
  iframe.srcdoc = (html ?? text).replace("<head>", `<head>${tag}`);
  await initialized;
  await bridge.sendToolInput({ arguments: input ?? {} });
  if (result) await bridge.sendToolResult(result);
  return frames.push({ bridge, heard }) - 1;
}

globalThis.chat = { client, connect, frames, mount, toolCalls };
