// Numbers the lines of the component editor, and takes the caret to the place of a finding.

export function enhanceEditor(box: HTMLTextAreaElement): void {
  const links = [...document.querySelectorAll<HTMLElement>("a[data-line]")];
  const gutter = Object.assign(document.createElement("div"), { ariaHidden: "true" });
  const frame = Object.assign(document.createElement("div"), { className: "ggui-numbered" });
  box.before(frame);
  frame.append(gutter, box);

  const lines = () => box.value.split("\n");
  const number = () => {
    const count = lines().length;
    while (gutter.children.length > count) gutter.lastChild!.remove();
    while (gutter.children.length < count) gutter.append(document.createElement("div"));
  };
  const followScroll = () => gutter.scrollTop = box.scrollTop;
  const scrollTo = (line: number) => {
    const mark = gutter.children[line - 1] as HTMLElement | undefined;
    if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 3;
  };
  number();
  box.addEventListener("scroll", followScroll);
  box.addEventListener("input", () => {
    // The findings' lines have moved.
    if (gutter.children.length !== lines().length) gutter.replaceChildren();
    number();
    followScroll();
  });

  for (const link of links) {
    const [line, column] = [Number(link.dataset.line), Number(link.dataset.column)];
    gutter.children[line - 1]?.classList.add(link.dataset.tone!);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const before = lines().slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      box.setSelectionRange(before + column - 1, before + column - 1);
      box.focus();
      scrollTo(line);
    });
  }
  if (links.length) scrollTo(Number(links[0].dataset.line));
}
