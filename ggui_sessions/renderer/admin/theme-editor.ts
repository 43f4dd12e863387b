// Shows a sample card in light and dark beside a theme's form, and restyles it as the form changes.

import { applyLookTo, type Look } from "../kit/look.ts";
import { CardFrame } from "../page/frame.ts";
import type { Theme } from "../runtime/messages.ts";
import type { CardView } from "../wire/types.ts";
import "./theme-editor.css";

interface Settings {
  route: string;
  /** The stored values as a query, for an operator who may only view them. */
  saved: string;
  presets: Record<string, Record<string, string | number>>;
  view: CardView;
}

interface Derived {
  look: Look;
  logo: string | null;
  color: string;
  faults: Record<string, string>;
}

const NAMES = ["color", "radius", "font", "font_url", "density", "logo"];
const PRESET_NAMES = ["color", "radius", "font", "density"];
const TYPING_MS = 120;

const settings: Settings = JSON.parse(document.getElementById("ggui-theme-settings")!.textContent!);
const section = document.getElementById("ggui-theme-preview")!;
const status = section.querySelector("p")!;
const input = (name: string) => document.querySelector<HTMLInputElement>(`#id_${name}`);

const panels = [...section.querySelectorAll<HTMLElement>("[data-scheme]")].map((panel) => {
  const theme = panel.style.colorScheme = panel.dataset.scheme as Theme;
  const options = {
    src: section.dataset.frame!,
    title: () => `Preview, ${theme}`,
    view: settings.view,
  };
  return { panel, frame: new CardFrame(panel.querySelector("div")!, { ...options, theme }) };
});

const picker = Object.assign(document.createElement("input"), { type: "color" });
picker.ariaLabel = "Pick the brand colour";
picker.oninput = () => input("color")!.value = picker.value;
input("color")?.after(picker);

for (const button of document.querySelectorAll<HTMLButtonElement>("#ggui-presets button")) {
  button.onclick = () => {
    const preset = settings.presets[button.value];
    for (const name of PRESET_NAMES) input(name)!.value = String(preset[name] ?? "");
    refreshSoon();
  };
}

let latest: AbortController | undefined;
section.closest("form")!.addEventListener("input", refreshSoon);
refreshSoon();

function refreshSoon(): void {
  latest?.abort();
  const { signal } = latest = new AbortController();
  const failed = () => signal.aborted || (status.textContent = "The preview could not be updated.");
  setTimeout(() => refresh(signal).catch(failed), TYPING_MS);
}

async function refresh(signal: AbortSignal): Promise<void> {
  const query = new URLSearchParams(settings.saved);
  for (const name of NAMES.filter(input)) query.set(name, input(name)!.value.trim());
  const response = await fetch(`${settings.route}?${query}`, { signal });
  const { look, logo, color, faults }: Derived = await response.json();
  status.textContent = Object.entries(faults)
    .map(([name, fault]) => `${input(name)?.labels?.[0].textContent} ${fault}.`).join("\n");
  picker.value = color;
  for (const { panel, frame } of panels) {
    frame.tell({ type: "change", change: { look } });
    applyLookTo(panel, look);
    const image = panel.querySelector("img")!;
    image.hidden = !logo;
    if (logo) image.src = logo;
  }
}
