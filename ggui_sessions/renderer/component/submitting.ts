// Makes `<form onSubmit>` and `<form action={…}>` work in an agent's component. In a sandboxed
// frame the browser never fires `submit`, and a chat host's sandbox is not ours to loosen.

type Submitter = HTMLButtonElement | HTMLInputElement;

const SUBMITS_ON_ENTER = "input:not([type=button], [type=file], [type=reset], [type=submit])";

export function enableForms(): void {
  HTMLFormElement.prototype.requestSubmit = function (submitter) {
    submit(this, submitter as Submitter | null);
  };
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button, input") : null;
    button?.addEventListener("click", onClick, { once: true });
  }, { capture: true });
  addEventListener("keydown", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.matches(SUBMITS_ON_ENTER)) return;
    target.addEventListener("keydown", onKeyDown, { once: true });
  }, { capture: true });
}

// These two are added as the event starts. So they run after the element's own handlers, which may
// cancel it, and `stopPropagation` does not hide it from them.

function onClick(event: Event): void {
  const button = event.currentTarget as Submitter;
  if (event.defaultPrevented || !button.form || button.type !== "submit") return;
  event.preventDefault();
  submit(button.form, button);
}

function onKeyDown(event: KeyboardEvent): void {
  const { form } = event.currentTarget as HTMLInputElement;
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented || !form) return;
  event.preventDefault();
  // This comes after the redraw that the last key has asked for, so no handler has an old value.
  queueMicrotask(() => submitByDefaultButton(form));
}

function submitByDefaultButton(form: HTMLFormElement): void {
  const controls = [...form.querySelectorAll<Submitter>("button, input")];
  const button = controls.find(({ type }) => type === "submit");
  if (button) button.click();
  else if (controls.filter((control) => control.matches(SUBMITS_ON_ENTER)).length === 1) {
    submit(form);
  }
}

function submit(form: HTMLFormElement, submitter?: Submitter | null): void {
  if (!form.noValidate && !submitter?.formNoValidate && !form.reportValidity()) return;
  form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
}
