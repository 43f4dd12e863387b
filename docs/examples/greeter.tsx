import { Button, Card, Heading, Input, Stack } from "@ggui-ai/design";
import { useAction } from "@ggui-ai/wire";
import { useState } from "react";

export default function Greeter({ title }: { title: string }) {
  const greet = useAction<{ name: string }>("greet");
  const [name, setName] = useState("");
  return (
    <Card>
      <Stack gap="md">
        <Heading level={1}>{title}</Heading>
        <Input label="Your name" value={name} onChange={setName} />
        <Button onClick={() => greet({ name })}>Greet</Button>
      </Stack>
    </Card>
  );
}
