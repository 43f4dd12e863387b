// The form control for a small file, which is sent inside the action as a data URL or as base64.

import { FormField } from "@ggui-ai/design";
import type { Schema } from "@ggui-ai/wire";
import { useState } from "react";
import { useId } from "../../kit/id.ts";
import { t } from "../../language/mod.ts";
import type * as files from "../../views/file/main.ts";
import { useScript } from "../../views/lazy/scripts.ts";
import type { ControlProps } from "./field.tsx";

export function isBareBase64({ format, contentEncoding, pattern = "" }: Schema): boolean {
  return format === "byte" ||
    contentEncoding === "base64" && format !== "data-url" && !/data:/.test(pattern);
}

export function FileField(props: ControlProps) {
  const id = useId();
  const { exports, failed } = useScript<typeof files>("file");
  const [refusal, onRefusal] = useState<string>();
  const { label, required, helperText } = props;
  const [error, bare] = [refusal ?? props.error, isBareBase64(props.node.schema)];
  return (
    <FormField {...{ id, label, required, error, helperText }}>
      {exports
        ? <exports.InlineFile {...props} {...{ id, error, bare, onRefusal }} />
        : <div role="status">{failed ? t("Waiting for the server…") : t("Loading…")}</div>}
    </FormField>
  );
}
