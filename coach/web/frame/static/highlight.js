// Line numbers and colours for a template. Its text area is see-through, over a copy that wraps in the same places.
const PARTS = /(\{\{[^]*?\}\}|\{%[^]*?%\}|\{#[^]*?#\}|^[ \t]*==.*)/m;
const COLOURS = [["{%", "logic"], ["{#", "remark"], ["{", "fact"], ["", "name"]];

// A table's form has no mirror.
const [source, mirror] = ["source", "mirror"].map((id) => document.getElementById(id));

export function paint() {
  if (!mirror) return;
  const lines = [document.createElement("div")];
  source.value.split(PARTS).forEach((part, index) => {
    const colour = index % 2 ? COLOURS.find(([start]) => part.trimStart().startsWith(start))[1] : "";
    part.split("\n").forEach((text, row) => {
      if (row) lines.push(document.createElement("div"));
      lines.at(-1).append(Object.assign(document.createElement("span"), { className: colour, textContent: text }));
    });
  });
  for (const link of source.form.querySelectorAll("[data-line]")) lines[link.dataset.line - 1]?.classList.add("faulty");
  mirror.replaceChildren(...lines);
}

export function goTo(line) {
  if (!mirror) return;
  const before = source.value.split("\n").slice(0, line - 1);
  const start = before.reduce((length, text) => length + text.length + 1, 0);
  source.setSelectionRange(start, start);
  source.focus({ preventScroll: true });
  mirror.children[line - 1]?.scrollIntoView({ block: "center" });
}

export function lineAtCursor() {
  return mirror ? source.value.slice(0, source.selectionStart).split("\n").length : 0;
}
