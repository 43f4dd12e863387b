// The design kit, which cards import as `@ggui-ai/design`.

import "./tokens.css";
import "./base.css";

export { Box, Card, CardGrid, Container, Divider, Grid, Row, Spacer, Stack } from "./layout.tsx";
export { Heading, Link, Text } from "./text.tsx";
export { Markdown, MarkdownInline } from "./markdown.tsx";
export { Alert, Badge, Progress, Spinner } from "./feedback.tsx";
export { Button } from "./button.tsx";
export { FormField } from "./field.tsx";
export { Input, Select, Slider, TextArea } from "./inputs.tsx";
export { Checkbox, RadioGroup, Toggle } from "./choices.tsx";
export { Avatar, Image } from "./pictures.tsx";
export { EmptyState, Stat } from "./summaries.tsx";
export { type Column, Table } from "./table.tsx";
export { Pagination, Tabs } from "./navigation.tsx";
export { Chart } from "./chart.tsx";

// These leave their styles to extras.css, so that a bundle that uses none of them carries nothing.
export { Dropdown } from "./dropdown.tsx";
export { Icon } from "./icon.tsx";
export { Modal, Toast, Tooltip } from "./overlays.tsx";
export { SearchField, Skeleton, Tag } from "./pieces.tsx";
export { Accordion, Stepper } from "./sections.tsx";
export { Clickable, Hoverable, Pressable } from "./traits.tsx";
