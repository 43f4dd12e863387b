// Every component of the design kit on one page, for test_design_kit.py.
/** @jsxRuntime automatic */
/** @jsxImportSource preact */

import * as Kit from "@ggui-ai/design";
import { render } from "preact";
import { useState } from "react";

const LONG = "w".repeat(200);
const STATUSES = ["info", "success", "warning", "error"] as const;
const BUTTONS = ["primary", "secondary", "outline", "ghost", "danger"] as const;
const OPTIONS = [{ value: "s", label: "Small" }, { value: "l", label: "Large" }];
const SERIES = [{ name: "Sales", values: [1200, null, -300] }];
const TABS = ["One", "Two", "Three"].map((key) => ({ key, label: key, content: `Panel ${key}` }));
const MARKDOWN = `#### Deep
<b>raw</b> [bad](javascript:alert(1)) [near](/admin/) [good](https://example.com/) ${LONG}

<script>alert(1)</script>

###### Deeper`;

function Controls() {
  const [values, setValues] = useState<Record<string, never>>({});
  const bind = (label: string, prop = "value") => ({
    label,
    [prop]: values[label],
    onChange: (value: unknown) => setValues({ ...values, [label]: value as never }),
  });
  return (
    <Kit.Stack>
      <Kit.Input {...bind("Name")} required helperText="In full." error="Too short." />
      <Kit.TextArea {...bind("Notes")} showCount />
      <Kit.Select {...bind("Size")} options={OPTIONS} placeholder="Choose" />
      <Kit.RadioGroup {...bind("Cup")} options={OPTIONS} />
      <Kit.Checkbox {...bind("Copy", "checked")} />
      <Kit.Toggle {...bind("Alerts", "checked")} />
      <Kit.Slider {...bind("Volume")} showValue />
      <Kit.FormField label="City" error="Unknown.">
        <Kit.Input />
      </Kit.FormField>
      <output>{JSON.stringify(values)}</output>
    </Kit.Stack>
  );
}

function Data() {
  const [page, setPage] = useState(1);
  const columns = ["a", "b", "c", "d"].map((key) => ({ key, header: key }));
  return (
    <Kit.Stack>
      <Kit.Table caption="Wide" columns={columns} data={[{ a: LONG, b: LONG, c: 0, d: null }]} />
      <Kit.Pagination currentPage={page} totalPages={400} onPageChange={setPage} />
      <Kit.Tabs items={TABS} />
      <Kit.Chart kind="bar" label="Bars" labels={["Jan", "Feb", LONG]} series={SERIES} />
      <Kit.Chart kind="line" label="Nothing" labels={[]} series={[]} />
      <Kit.Grid columns={{ base: 1, sm: 2 }}>
        <Kit.Stat label="Sales" value={LONG} delta="4%" trend="up" />
        <Kit.Progress value={3} max={4} label="Upload" showLabel />
      </Kit.Grid>
      <Kit.EmptyState title="Nothing here" description={LONG} />
    </Kit.Stack>
  );
}

render(
  <Kit.Container>
    <Kit.Card>
      <Kit.Heading level={1}>{LONG}</Kit.Heading>
      <Controls />
      <Kit.Divider margin="md" />
      <Kit.Markdown markdown={MARKDOWN} />
      <Kit.Markdown markdown={`${">".repeat(10_000)} <i>Nested</i>`} />
      <Kit.Box surface="sunken" padding="sm">
        <Kit.Text tone="subtle">
          <Kit.Link href="javascript:alert(1)">Not a link</Kit.Link>
          <Kit.MarkdownInline markdown="**Bold**" />
        </Kit.Text>
      </Kit.Box>
      <Kit.Row wrap>
        {BUTTONS.map((name) => <Kit.Button key={name} variant={name}>{name}</Kit.Button>)}
        {STATUSES.map((name) => <Kit.Badge key={name} variant={name}>{name}</Kit.Badge>)}
        <Kit.Badge>{LONG}</Kit.Badge>
        <Kit.Avatar name="Grace Hopper" />
        <Kit.Image src="data:image/png;base64,broken" alt="A receipt" />
        <Kit.Spacer size="flex" />
        <Kit.Spinner />
      </Kit.Row>
      {STATUSES.map((name) => <Kit.Alert key={name} variant={name} closable>{LONG}</Kit.Alert>)}
      <Data />
    </Kit.Card>
  </Kit.Container>,
  document.querySelector("main")!,
);
