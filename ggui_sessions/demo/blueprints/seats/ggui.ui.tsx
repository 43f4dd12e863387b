// The demo's custom component: a seat picker. The layout and the unsent selection stay in the
// component, so the contract needs only the `book` action.

import { Button, Card, Heading, Row, Stack, Text } from "@ggui-ai/design";
import { useAction } from "@ggui-ai/wire";
import { useState } from "react";

const MAX_SEATS = 4;

interface Props {
  title: string;
  rows: string[];
  seatsPerRow: number;
  taken: string[];
}

export default function Seats({ title, rows, seatsPerRow, taken }: Props) {
  const book = useAction<{ seats: string[] }>("book");
  const [clicked, setClicked] = useState<string[]>([]);
  // Someone else may have booked a seat since it was clicked.
  const chosen = clicked.filter((seat) => !taken.includes(seat));
  const seats = rows.flatMap((row) =>
    Array.from({ length: seatsPerRow }, (_, at) => `${row}${at + 1}`)
  );
  const toggle = (seat: string) =>
    setClicked(
      chosen.includes(seat)
        ? chosen.filter((one) => one !== seat)
        : [...chosen, seat].slice(-MAX_SEATS),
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
          <Text size="sm">{chosen.join(", ") || `Choose up to ${MAX_SEATS} seats.`}</Text>
          <Button onClick={() => chosen.length && book({ seats: chosen })}>Book</Button>
        </Row>
      </Stack>
    </Card>
  );
}
