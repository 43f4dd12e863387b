// The kit's components that only a session's own component uses, for test_kit.py.

import { Accordion, Button, Icon, Modal, Skeleton, Toast } from "@ggui-ai/design/primitives";
import { Card, Heading, Input, Row, Stack, Text, Tooltip } from "@ggui-ai/design";
import { Dropdown, SearchField, Stepper, Tag } from "@ggui-ai/design/components";
import { CardGrid } from "@ggui-ai/design/compositions";
import { Clickable, Hoverable, Pressable } from "@ggui-ai/design/interact";
import { useState } from "react";

const ITEMS = ["Shipping", "Returns"].map((key) => ({ key, title: key, content: `About ${key}` }));
const ORDERS = [
  { value: "new", label: "Newest first" },
  { value: "rated", label: "Best rated", disabled: true },
  { value: "cheap", label: "Cheapest first", icon: <Icon name="tag" size={16} /> },
  { value: "none", label: "Clear the list", danger: true },
];

export default function Sample() {
  const [said, say] = useState("Nothing yet");
  const [step, setStep] = useState(1);
  const [open, setOpen] = useState(false);
  const [order, setOrder] = useState("new");
  const [toast, setToast] = useState(false);
  return (
    <Card>
      <Stack gap="md">
        <Heading level={1}>{said}</Heading>
        <Stepper steps={["Cart", "Address", "Pay"]} current={step} onStepClick={setStep} />
        <SearchField placeholder="Search orders" onSearch={(text) => say(`Searched ${text}`)} />
        <Row wrap>
          <Tag closable onClose={() => say("Removed")}>urgent</Tag>
          <Tag variant="success">paid</Tag>
          <Icon name="Shopping_cart" tone="loud" aria-label="Basket" />
          <Skeleton variant="circle" width={24} />
          <Skeleton width={80} />
        </Row>
        <Accordion items={ITEMS} />
        <Card as={Clickable} padding="sm" onClick={() => say("Clicked")}>Clickable</Card>
        <Card
          as={Pressable}
          padding="sm"
          onPress={() => say("Pressed")}
          onLongPress={() => say("Held")}
        >
          Pressable
        </Card>
        <Row as={Hoverable} hoverStyle={{ opacity: 0.9 }} onHoverChange={(on) => on && say("Over")}>
          <Text>Hoverable</Text>
        </Row>
        <Row>
          <Tooltip content="Changes the address" position="bottom">
            <Button onClick={() => setOpen(true)}>Edit</Button>
          </Tooltip>
          <Button variant="outline" onClick={() => setToast(true)}>Notify</Button>
        </Row>
        <CardGrid>
          {["Boots", "Hats", "Coats"].map((name) => <Card key={name}>{name}</Card>)}
        </CardGrid>
        <Dropdown
          trigger={<Button variant="outline">Order: {order}</Button>}
          options={ORDERS}
          value={order}
          onChange={setOrder}
        />
      </Stack>
      <Toast
        visible={toast}
        variant="success"
        message="Order saved"
        duration={1000}
        onClose={() => setToast(false)}
      />
      <Modal
        open={open}
        onClose={() => setOpen(false)}
        title="Address"
        footer={<Button>Save</Button>}
      >
        <Input label="Street" />
      </Modal>
    </Card>
  );
}
