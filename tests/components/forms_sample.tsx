// The usual ways to write a form in React, for test_in_browser.py.

import { Button, Card, Checkbox, Input, Select } from "@ggui-ai/design";
import { useAction } from "@ggui-ai/wire";
import { useRef, useState } from "react";

const SIZES = ["small", "large"].map((value) => ({ value, label: value }));

export default function Forms() {
  const save = useAction("save");
  const [name, setName] = useState("");
  const [digits, setDigits] = useState("");
  const form = useRef<HTMLFormElement>(null);
  return (
    <Card>
      <form
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          save({ name, digits });
        }}
      >
        <Input label="Name" required value={name} onChange={setName} />
        <input
          aria-label="Digits"
          value={digits}
          onChange={({ target: { value } }) => /^\d*$/.test(value) && setDigits(value)}
        />
        <Checkbox label="Locked" checked={false} onChange={() => {}} />
        <Button onClick={() => {}}>Cancel</Button>
        <Button>Send</Button>
      </form>
      <Button onClick={() => form.current!.requestSubmit()}>Send from outside</Button>
      <form action={(data) => save(Object.fromEntries(data))}>
        <Select label="Size" name="size" options={SIZES} defaultValue="small" />
        <Input label="Note" name="note" />
      </form>
    </Card>
  );
}
