// Adds to the editor's plain form: line numbers and colours, a live preview, and drafts saved while typing.
const PAUSE_MS = 250;
const PARTS = /(\{\{[^]*?\}\}|\{%[^]*?%\}|\{#[^]*?#\}|\{\w+\}|^[ \t]*(?:==.*|\[.*\][ \t]*$|#.*))/m;
const COLOURS = [["{%", "logic"], ["{#", "remark"], ["#", "remark"], ["{", "fact"], ["", "name"]];

const byId = (id) => document.getElementById(id);
const [form, source, mirror, state, topic, examples] = ["edit", "source", "mirror", "state", "topic", "examples"].map(byId);
let saved = source.value;
let shown = topic.value;
let timer;
let queue = Promise.resolve();
let leaving = false;

// The text area is see-through, over a copy of its text that wraps in the same places.
function paint() {
  const lines = [document.createElement("div")];
  source.value.split(PARTS).forEach((part, index) => {
    const colour = index % 2 ? COLOURS.find(([start]) => part.trimStart().startsWith(start))[1] : "";
    part.split("\n").forEach((text, row) => {
      if (row) lines.push(document.createElement("div"));
      lines.at(-1).append(Object.assign(document.createElement("span"), { className: colour, textContent: text }));
    });
  });
  for (const link of form.querySelectorAll("[data-line]")) lines[link.dataset.line - 1]?.classList.add("faulty");
  mirror.replaceChildren(...lines);
}

function goTo(line) {
  const before = source.value.split("\n").slice(0, line - 1);
  const start = before.reduce((length, text) => length + text.length + 1, 0);
  source.setSelectionRange(start, start);
  source.focus({ preventScroll: true });
  mirror.children[line - 1]?.scrollIntoView({ block: "center" });
}

async function refresh() {
  const text = source.value;
  if (leaving || (text === saved && topic.value === shown)) return;
  shown = topic.value;
  const body = new URLSearchParams(new FormData(form));
  body.set("action", "preview");
  // A button called "action" hides the form's own property of that name.
  const response = await fetch(form.getAttribute("action"), { method: "POST", body }).catch(() => null);
  if (!response?.ok) {
    state.textContent = response?.status === 401
      ? "Not saved: you are signed out. Sign in again in another tab, then press Save draft."
      : "Not saved: the server did not take it. Keep this page open, and press Save draft to try again.";
    return;
  }
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of [...answer.body.children]) byId(part.id).replaceChildren(...part.childNodes);
  saved = text;
  paint();
  showWordingAtCursor();
}

function showWordingAtCursor() {
  const line = source.value.slice(0, source.selectionStart).split("\n").length;
  const above = [...examples.querySelectorAll("[data-line]")].filter((link) => link.dataset.line <= line);
  const heading = above.sort((a, b) => b.dataset.line - a.dataset.line)[0]?.parentElement;
  examples.scrollTop = heading?.querySelector(".badge") ? heading.offsetTop - 12 : 0;
}

function refreshSoon() {
  byId("published")?.remove();
  paint();
  clearTimeout(timer);
  // One request at a time, so that an older text is never saved over a newer one.
  timer = setTimeout(() => (queue = queue.then(refresh).catch(console.error)), PAUSE_MS);
}

source.addEventListener("input", refreshSoon);
topic.addEventListener("change", refreshSoon);

form.addEventListener("submit", async (event) => {
  if (leaving) return;
  event.preventDefault();
  if (event.submitter.value === "discard" && !confirm("Discard your draft of this file?")) return;
  clearTimeout(timer);
  await queue;
  // A form ignores a new submission until this event is over.
  setTimeout(() => {
    leaving = true;
    form.requestSubmit(event.submitter);
  });
});

document.addEventListener("click", (event) => {
  const { dataset, classList, textContent } = event.target;
  if (dataset.line) {
    event.preventDefault();
    goTo(Number(dataset.line));
  } else if (classList.contains("insert")) {
    source.focus({ preventScroll: true });
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, textContent);
  }
});

addEventListener("beforeunload", (event) => {
  if (source.value !== saved && !leaving) event.preventDefault();
});
addEventListener("pageshow", () => (leaving = false));

form.classList.add("live");
topic.hidden = topic.length < 2;
paint();
const linked = location.hash.match(/^#line-(\d+)$/);
if (linked) goTo(Number(linked[1]));
