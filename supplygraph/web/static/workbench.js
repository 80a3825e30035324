// The pages work as plain links and forms. This adds suggestions, keys, verdicts in place, and parts that come later.
"use strict";

const AS_A_PART = { "x-part": "1" };
const MOST_BYTES = 200 * 1024 ** 2;

function failure(text) {
  const note = document.createElement("p");
  note.className = "failure";
  note.setAttribute("role", "alert");
  note.textContent = text;
  return note;
}

// Return the nodes of an answer. The server has escaped its HTML, and anything else is shown as text.
async function nodesOf(response) {
  const text = await response.text();
  if (!response.headers.get("content-type")?.startsWith("text/html")) return [failure(text)];
  const template = document.createElement("template");
  template.innerHTML = text;
  template.content.querySelectorAll("th:has([role=button])").forEach(makeSortable);
  return [...template.content.children];
}

async function fetched(url, options = {}) {
  try {
    const response = await fetch(url, { headers: AS_A_PART, ...options });
    return { status: response.status, nodes: await nodesOf(response) };
  } catch {
    return { status: 0, nodes: [failure("The server does not answer. Reload the page when it is back.")] };
  }
}

for (const place of document.querySelectorAll("[data-load]")) {
  const load = async () => place.replaceChildren(...(await fetched(place.dataset.load)).nodes);
  const folded = place.closest("details");
  if (folded) folded.addEventListener("toggle", load, { once: true });
  else load();
}

for (const place of document.querySelectorAll("[data-poll]")) {
  const poll = async () => {
    const { status, nodes } = await fetched(place.dataset.poll);
    if (status === 205) return location.reload();
    place.replaceChildren(...nodes);
    if (status === 200 || status === 0) setTimeout(poll, status ? 400 : 3000);
  };
  poll();
}

// A search box offers companies to go to, and a company's field offers names to fill in.
for (const input of document.querySelectorAll("[data-suggest], [data-company]")) {
  const list = document.createElement("div");
  list.className = "suggestions";
  input.after(list);
  const links = () => [...list.querySelectorAll("a")];
  input.addEventListener("input", async () => {
    const typed = input.value;
    const { status, nodes } = typed.trim() ? await fetched(`/parts/names?q=${encodeURIComponent(typed)}`) : {};
    if (typed !== input.value) return;
    list.replaceChildren(...(status === 200 && nodes[0].children.length ? nodes : []));
  });
  input.parentNode.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return list.replaceChildren();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    (links()[links().indexOf(document.activeElement) + step] ?? input).focus();
  });
  input.parentNode.addEventListener("focusout", (event) => {
    if (!input.parentNode.contains(event.relatedTarget)) list.replaceChildren();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or Safari closes it before the click
  list.addEventListener("click", (event) => {
    const chosen = event.target.closest("a");
    if (!chosen || !("company" in input.dataset)) return;
    event.preventDefault();
    const namesakes = links().filter((link) => link.dataset.name === chosen.dataset.name);
    input.value = namesakes.length > 1 ? chosen.dataset.id : chosen.dataset.name;
    input.focus();
    list.replaceChildren();
  });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.ariaBusy) return event.preventDefault(); // a double click
  form.ariaBusy = "true";
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const { status, nodes } = await fetched(form.action, { method: "POST", body });
  const row = form.closest("li");
  form.ariaBusy = null;
  if (status !== 200) return row.append(...nodes);
  row.replaceWith(...nodes);
  nodes[0].querySelector("summary")?.focus();
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  [...document.querySelectorAll("[data-key]")].find((button) => button.dataset.key === key)?.click();
  if (key === "/") {
    event.preventDefault();
    document.querySelector("[data-suggest]")?.focus();
  }
});

for (const zone of document.querySelectorAll(".drop")) {
  const input = zone.querySelector("[type=file]");
  const send = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(size > MOST_BYTES ? "That is over the limit of 200 MB. Send it in parts." : "");
    zone.requestSubmit();
  };
  input.addEventListener("change", send);
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    send();
  });
}
