// A shop's React page that shows a card in German and its own red, and reacts to what happens on it.

// @ts-types="@types/react"
import { useState } from "react";
// @ts-types="@types/react-dom/client"
import { createRoot } from "react-dom/client";

function Shop({ links }: { links: string[] }) {
  const [position, setPosition] = useState(0);
  const [status, setStatus] = useState("Loading");
  return (
    <main>
      <output>{status}</output>
      <ggui-card
        src={links[position]}
        lang="de"
        color="#c8102e"
        radius={2}
        onggui-ready={({ detail }) => setStatus(`Showing ${detail.props.title}`)}
        onggui-action={({ detail }) => setStatus(`Sent ${JSON.stringify(detail.data)}`)}
        onggui-answered={({ detail }) => setStatus(`Answered ${detail.action}`)}
        onggui-failed={({ detail }) => setStatus(`Failed: ${detail.reason}`)}
      />
      <button type="button" onClick={() => setPosition(position + 1)}>Next</button>
    </main>
  );
}

/** Never called: the type checker must refuse each of these. */
export function mistakes() {
  // @ts-expect-error A ready card has no `name`.
  document.addEventListener("ggui-ready", ({ detail }) => detail.name);
  // @ts-expect-error The link is text.
  document.querySelector("ggui-card")!.src = 1;
  // @ts-expect-error There is no such density.
  return <ggui-card density="huge" />;
}

const root = document.getElementById("root")!;
createRoot(root).render(<Shop links={root.dataset.links!.split(" ")} />);
