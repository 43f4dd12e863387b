// `SchemaForm` by itself. `draw` shows a new one, whose draft is kept outside it as a copy.

import { Button } from "@ggui-ai/design";
import { render } from "preact";
import { useState } from "react";
import {
  type Draft,
  SchemaForm,
  type SchemaFormProps,
} from "../../ggui_sessions/renderer/card/form/mod.tsx";
import * as steps from "../../ggui_sessions/renderer/views/form-steps/main.tsx";
import { includeScript } from "../../ggui_sessions/renderer/views/lazy/scripts.ts";

includeScript("form-steps", steps);

const state: { draft?: Draft; sent: unknown[] } = { sent: [] };

function Sample(props: SchemaFormProps) {
  const [draft, setDraft] = useState(state.draft);
  return (
    <SchemaForm
      {...props}
      draft={draft}
      onDraft={(next) => setDraft(state.draft = structuredClone(next))}
      onSubmit={(value) => state.sent.push(value)}
    >
      {(submit, instead) => (
        <div style="display: flex; gap: 8px">
          {instead ?? <Button onClick={submit}>Send</Button>}
        </div>
      )}
    </SchemaForm>
  );
}

function draw(props: SchemaFormProps) {
  render(<Sample key={Math.random()} {...props} />, document.querySelector("main")!);
}

Object.assign(globalThis, { draw, state });
