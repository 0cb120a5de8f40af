// Adds to the editor's plain form: a live preview, and drafts saved while typing.
// The form is sent in the background, so a refusal or a lost connection never takes the text off the page.
import { goTo, lineAtCursor, paint } from "./highlight.js";
import { SafetyCopy } from "./safety-copy.js";

const PAUSE_MS = 250;
const RETRY_MS = 5_000;
const GIVE_UP_MS = 30_000;

const byId = (id) => document.getElementById(id);
const [form, state, topic, examples] = ["edit", "state", "topic", "examples"].map(byId);
const fields = [...form.querySelectorAll("[data-text]")];
const named = (name) => form.elements[name];
const safetyCopy = new SafetyCopy(form.dataset.writer, form.dataset.page);

const text = () => JSON.stringify(fields.map((field) => field.value));
// A text never goes anywhere without the version and the draft that it started from.
const snapshot = () => Object.fromEntries([...fields, ...form.querySelectorAll("[type=hidden]")].map((field) => [field.name, field.value]));

let saved = form.dataset.saved === "true" ? text() : null;
let timer;
let queue = Promise.resolve();

function restore(copy) {
  for (const [name, value] of Object.entries(copy)) if (named(name) && value !== null) named(name).value = value;
}

// One request at a time, so that an older text is never saved over a newer one.
function enqueue(action) {
  clearTimeout(timer);
  return (queue = queue.then(() => send(action)).catch(console.error));
}

function saveAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => enqueue("preview"), delay);
}

async function ask(action) {
  const body = new URLSearchParams([...new FormData(form), ["action", action], ["live", "true"]]);
  try {
    // A button called "action" hides the form's own property of that name.
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal: AbortSignal.timeout(GIVE_UP_MS) });
    return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    return {};
  }
}

async function send(action) {
  const sent = text();
  // A whole new language takes some seconds to check.
  if (action === "publish") state.textContent = "Checking and publishing…";
  const { response, page } = await ask(action);
  if (response?.status === 204) return leave(action, sent, new URL(response.headers.get("location"), location));
  if (!page?.getElementById("stamps")) return failed(action, response?.status);
  const isSaved = action !== "look" && page.getElementById("stamps").dataset.saved === "true";
  if (!isSaved) page.getElementById("stamps").remove();
  for (const part of [...page.body.children]) byId(part.id).replaceChildren(...part.childNodes);
  if (isSaved) saved = sent;
  if (text() !== saved) safetyCopy.keep(snapshot());
  else safetyCopy.drop();
  if (isSaved && text() !== saved) state.textContent = "Saving…";
  paint();
  showWordingAtCursor();
}

function leave(action, sent, address) {
  if (action === "publish") named("base").value = address.searchParams.get("published") ?? named("base").value;
  if (action === "discard" || text() === sent) safetyCopy.drop();
  else safetyCopy.keep(snapshot());
  saved = text();
  if (action === "discard") return location.replace(address);
  history.replaceState({ ...snapshot(), stamp: "none", tab: null }, "");
  location.assign(address);
}

function failed(action, status) {
  const outcome = { publish: "Not published, as far as this page knows", discard: "Not discarded" }[action] ?? "Not saved";
  if (status === 401 || status === 403) {
    const link = Object.assign(document.createElement("a"), { href: "/desk", target: "_blank", textContent: "Sign in again" });
    state.replaceChildren(`${outcome}: you are signed out. Your text is kept in this browser. `, link);
  } else {
    state.textContent = `${outcome}: the server did not answer. Your text is kept in this browser until it does.`;
  }
  if (text() !== saved) saveAfter(RETRY_MS);
}

function showWordingAtCursor() {
  const above = [...examples.querySelectorAll("[data-line]")].filter((link) => link.dataset.line <= lineAtCursor());
  const heading = above.sort((a, b) => b.dataset.line - a.dataset.line)[0]?.parentElement;
  examples.scrollTop = heading?.querySelector(".badge.draft") ? heading.offsetTop - 12 : 0;
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "replace") enqueue("preview");
  if (!fields.includes(target)) return;
  byId("published")?.remove();
  safetyCopy.keep(snapshot());
  state.textContent = "Saving…";
  paint();
  saveAfter(PAUSE_MS);
});
topic.addEventListener("change", () => enqueue(text() === saved ? "look" : "preview"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (button.ariaDisabled || (button.value === "discard" && !confirm("Discard your draft of this file?"))) return;
  button.ariaDisabled = "true";
  await enqueue(button.value);
  button.ariaDisabled = null;
});

document.addEventListener("click", async (event) => {
  const { dataset, classList, textContent } = event.target;
  const link = event.target.closest("a[href]:not([target])");
  if (dataset.line) {
    event.preventDefault();
    goTo(Number(dataset.line));
  } else if (classList.contains("insert")) {
    byId("source").focus({ preventScroll: true });
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, textContent);
  } else if (link && !link.hash && text() !== saved && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    await enqueue("preview");
    location.assign(link.href);
  }
});

addEventListener("beforeunload", (event) => text() !== saved && event.preventDefault());
addEventListener("online", () => text() !== saved && enqueue("preview"));

const unsaved = safetyCopy.find();
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (unsaved) {
  restore(unsaved);
  enqueue("preview");
} else if (cameBack && named("stamp").value === "none" && Number(history.state?.base) < Number(named("base").value)) {
  // Back shows the page as it was left, with what has been published since beside it.
  restore(history.state);
  saved = text();
  enqueue("look");
}
form.classList.add("live");
topic.hidden = topic.length < 2;
paint();
const linked = location.hash.match(/^#line-(\d+)$/);
if (linked) goTo(Number(linked[1]));
