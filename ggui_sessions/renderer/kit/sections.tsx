// The design kit's accordion and stepper.

import type { ComponentChildren } from "preact";
import { useState } from "react";
import { t } from "../language/mod.ts";
import { useId } from "./id.ts";
import { Glyph } from "./glyph.tsx";
import { Icon } from "./icon.tsx";
import { classes, type Styled } from "./styling.ts";

interface AccordionProps extends Styled {
  items: {
    key: string;
    title: ComponentChildren;
    content?: ComponentChildren;
    disabled?: boolean;
  }[];
  expandedKeys?: string[];
  onChange?(keys: string[]): void;
  multiple?: boolean;
}

export function Accordion({ items, expandedKeys, onChange, multiple, ...props }: AccordionProps) {
  const id = useId();
  const [picked, setPicked] = useState<string[]>([]);
  const open = expandedKeys ?? picked;
  const toggle = (key: string) => {
    const others = multiple ? open.filter((other) => other !== key) : [];
    const next = open.includes(key) ? others : [...others, key];
    setPicked(next);
    onChange?.(next);
  };
  return (
    <div class={classes("ggui-accordion", props.className)} style={props.style}>
      {items.map(({ key, title, content, disabled }, index) => (
        <div key={key}>
          <div data-ggui-reading>
            <button
              type="button"
              aria-expanded={open.includes(key)}
              aria-controls={`${id}-${index}`}
              disabled={disabled}
              onClick={() => toggle(key)}
            >
              <span dir="auto">{title}</span>
              <Glyph name="expand" />
            </button>
          </div>
          <div id={`${id}-${index}`} class="ggui-accordion-panel" hidden={!open.includes(key)}>
            {content}
          </div>
        </div>
      ))}
    </div>
  );
}

interface StepperProps extends Styled {
  steps: string[];
  /** Counted from 0. */
  current: number;
  orientation?: "horizontal" | "vertical";
  onStepClick?(index: number): void;
}

export function Stepper({ steps, current, orientation, onStepClick, ...props }: StepperProps) {
  const Step = onStepClick ? "button" : "span";
  return (
    <ol
      class={classes("ggui-stepper", props.className)}
      style={props.style}
      data-orientation={orientation}
    >
      {steps.map((step, index) => (
        <li
          key={index}
          aria-current={index === current ? "step" : undefined}
          data-done={index < current || undefined}
        >
          <Step class="ggui-step" onClick={onStepClick && (() => onStepClick(index))}>
            <span class="ggui-step-mark">
              {index < current
                ? <Icon name="check" size={14} aria-label={t("Done:")} />
                : index + 1}
            </span>
            <span dir="auto">{step}</span>
          </Step>
        </li>
      ))}
    </ol>
  );
}
