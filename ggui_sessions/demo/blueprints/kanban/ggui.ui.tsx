// A task moves as soon as it is dropped. The agent's answer confirms that, or takes it back.

import { Alert, Badge, Box, Button, Card, Grid, Heading, Icon, Input } from "@ggui-ai/design";
import { Row, SearchField, Spacer, Stack, Tag, Text } from "@ggui-ai/design";
import { colors } from "@ggui-ai/design/tokens";
import { useAction, useCard, useDeliveries, useGguiContext } from "@ggui-ai/wire";
import { useEffect, useRef, useState } from "react";

type Task = { id: string; title: string; column: string; tag?: string };
type Move = { id: string; column: string };

interface Props {
  title: string;
  columns: string[];
  tasks: Task[];
}

export default function Kanban({ title, columns, tasks }: Props) {
  const move = useAction<Move>("move");
  const [filter, setFilter] = useGguiContext<string>("filter");
  const [dragged, setDragged] = useState<Task>();
  const [over, setOver] = useState<string>();
  const deliveries = useDeliveries();
  const last = deliveries.at(-1);
  const stepped = useRef("");

  const waiting = deliveries.filter(({ status }) => status !== "answered" && status !== "refused");
  const moves = waiting.filter(({ name }) => name === "move").map(({ data }) => data as Move);
  const shown = tasks
    .map((task) => ({ ...task, ...moves.findLast(({ id }) => id === task.id) }))
    .filter(({ title, tag = "" }) =>
      `${title} ${tag}`.toLowerCase().includes(filter.trim().toLowerCase())
    );
  const drop = (column?: string) => {
    if (dragged && column && column !== dragged.column) move({ id: dragged.id, column });
    setDragged(undefined);
    setOver(undefined);
  };

  return (
    <Card>
      <Stack gap="md">
        <Row justify="between" wrap>
          <Heading level={1}>{title}</Heading>
          <SearchField placeholder="Filter" maxLength={100} value={filter} onChange={setFilter} />
        </Row>
        <Grid minColumnWidth={170} gap="sm">
          {columns.map((column, at) => {
            const own = shown.filter((task) => task.column === column);
            return (
              <Box
                key={column}
                role="group"
                aria-label={column}
                surface="sunken"
                radius="lg"
                padding="sm"
                style={{ outline: over === column ? `2px dashed ${colors.primary[400]}` : "" }}
                onDragOver={(event) => {
                  event.preventDefault();
                  setOver(column);
                }}
                onDrop={() => drop(column)}
              >
                <Stack>
                  <Row justify="between" style={{ padding: 4 }}>
                    <Text size="sm" weight="semibold">{column}</Text>
                    <Badge size="sm">{own.length}</Badge>
                  </Row>
                  {own.map((task) => (
                    <TaskCard
                      key={task.id}
                      task={task}
                      faded={task.id === dragged?.id}
                      focused={task.id === stepped.current}
                      neighbours={[columns[at - 1], columns[at + 1]]}
                      onStep={(column) => {
                        stepped.current = task.id;
                        move({ id: task.id, column });
                      }}
                      onDrag={(on) => on ? setDragged(task) : drop()}
                    />
                  ))}
                </Stack>
              </Box>
            );
          })}
        </Grid>
        {last?.answer?.message && <Alert variant="warning">{last.answer.message}</Alert>}
        {last?.error && <Alert variant="error">Not sent: {last.error.message}</Alert>}
        {last?.status === "unheard" && <Alert>Saved, but no agent is listening.</Alert>}
        <NewTask />
      </Stack>
    </Card>
  );
}

interface TaskCardProps {
  task: Task;
  faded: boolean;
  focused: boolean;
  neighbours: (string | undefined)[];
  onStep(column: string): void;
  onDrag(on: boolean): void;
}

function TaskCard({ task, faded, focused, neighbours, onStep, onDrag }: TaskCardProps) {
  const card = useRef<HTMLDivElement>(null);
  const live = useCard().state === "live";
  // In another column it is a new element, and the keyboard's focus went with the old one.
  useEffect(() => {
    const lost = document.hasFocus() && document.activeElement === document.body;
    if (focused && lost) [...card.current!.querySelectorAll("button")].at(-1)?.focus();
  }, []);
  return (
    <Card
      ref={card}
      padding={10}
      radius="md"
      shadow="sm"
      draggable={live}
      style={{ cursor: live ? "grab" : "", opacity: faded ? 0.4 : 1 }}
      onDragStart={() => onDrag(true)}
      onDragEnd={() => onDrag(false)}
    >
      <Text size="sm">{task.title}</Text>
      <Row gap="none" style={{ marginTop: 6 }}>
        {task.tag && <Tag size="sm" variant="primary">{task.tag}</Tag>}
        <Spacer size="flex" />
        {neighbours.map((column, side) =>
          column && (
            <Button
              key={side}
              size="xs"
              variant="ghost"
              aria-label={`Move ${task.title} to ${column}`}
              leftIcon={<Icon name={side ? "arrow-right" : "arrow-left"} size={14} />}
              onClick={() => onStep(column)}
            />
          )
        )}
      </Row>
    </Card>
  );
}

function NewTask() {
  const send = useAction<{ title: string }>("add");
  const [title, setTitle] = useState("");
  const add = () => {
    if (title.trim()) send({ title: title.trim() });
    setTitle("");
  };
  return (
    <Row>
      <Input
        aria-label="New task"
        placeholder="New task"
        maxLength={120}
        style={{ flex: 1 }}
        value={title}
        onChange={setTitle}
        onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && add()}
      />
      <Button variant="secondary" leftIcon={<Icon name="plus" size={16} />} onClick={add}>
        Add
      </Button>
    </Row>
  );
}
