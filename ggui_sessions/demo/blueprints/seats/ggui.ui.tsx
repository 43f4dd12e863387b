// Where each seat is, and which are chosen so far, is the card's business and not the contract's.

import { Button, Card, Heading, Row, Stack, Text } from "@ggui-ai/design";
import { useAction } from "@ggui-ai/wire";
import { useState } from "react";

const MOST = 4;

interface Props {
  title: string;
  rows: string[];
  seatsPerRow: number;
  taken: string[];
}

export default function Seats({ title, rows, seatsPerRow, taken }: Props) {
  const book = useAction<{ seats: string[] }>("book");
  const [picked, setPicked] = useState<string[]>([]);
  const chosen = picked.filter((seat) => !taken.includes(seat));
  const seats = rows.flatMap((row) =>
    Array.from({ length: seatsPerRow }, (_, at) => `${row}${at + 1}`)
  );
  const toggle = (seat: string) =>
    setPicked(
      chosen.includes(seat) ? chosen.filter((one) => one !== seat) : [...chosen, seat].slice(-MOST),
    );

  return (
    <Card>
      <Stack gap="md">
        <Heading level={1}>{title}</Heading>
        <div
          role="group"
          aria-label="Seats"
          style={{ display: "grid", gridTemplateColumns: `repeat(${seatsPerRow}, 1fr)`, gap: 4 }}
        >
          {seats.map((seat) => (
            <Button
              key={seat}
              size="sm"
              variant={chosen.includes(seat) ? "primary" : "outline"}
              style={{ paddingInline: 0, minWidth: 0, whiteSpace: "nowrap" }}
              aria-pressed={chosen.includes(seat)}
              disabled={taken.includes(seat)}
              onClick={() => toggle(seat)}
            >
              {seat}
            </Button>
          ))}
        </div>
        <Row justify="between" wrap>
          <Text size="sm">{chosen.join(", ") || `Choose up to ${MOST} seats.`}</Text>
          <Button onClick={() => chosen.length && book({ seats: chosen })}>Book</Button>
        </Row>
      </Stack>
    </Card>
  );
}
