// A component that draws any one view. It applies a move at once, until the next repaint.

import { Button, Card } from "@ggui-ai/design";
import * as views from "@ggui-ai/views";
import { useAction } from "@ggui-ai/wire";
import { useState } from "react";

export default function Sample({ view, rows, options }) {
  const send = useAction("report");
  const [move, setMove] = useState();
  const [picked, setPicked] = useState();
  const moved = move?.rows === rows ? move : undefined;
  const View = views[view];
  const { still, euros, ...given } = options;
  const money = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" });

  const onChange = (row, changes, index) => {
    const now = moved?.now ?? rows;
    const changed = { ...row, ...changes };
    setMove({ rows, changed, now: now.map((one) => one === row ? changed : one) });
    send({ id: row.id, changes, index });
  };
  const onPick = (values) => {
    setPicked(values);
    send({ picked: values });
  };
  const renderRow = (row) =>
    row.note && (
      <>
        <div style={{ color: "var(--ggui-color-onSurfaceVariant)" }}>{row.note}</div>
        {row.button && (
          <Button
            size="xs"
            variant="outline"
            onClick={() => send({ clicked: row.id })}
          >
            {row.button}
          </Button>
        )}
      </>
    );
  return (
    <Card>
      <h1 className="ggui-unseen" data-rows={rows?.length}>{view}</h1>
      <View
        label="Sample"
        rows={moved?.now ?? rows}
        id="id"
        title="title"
        renderRow={renderRow}
        isPending={(row) => row === moved?.changed}
        formatValue={euros &&
          ((field, value) => euros.includes(field) ? money.format(value) : `${value}`)}
        {...(still ? {} : { onChange, onPick, picked })}
        {...given}
      />
    </Card>
  );
}
