// Sends the chosen files one by one into a single batch, and shows each one's progress.

import { follow } from "./live.js";

const MEGABYTE = 1024 * 1024;

const chooser = document.getElementById("upload-form");
const form = document.getElementById("upload");
const list = document.getElementById("sending");
const chosen = new Map(); // each file by its row

const isSending = () => document.body.classList.contains("is-sending");

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function refuse(row, message) {
  row.lastChild.replaceWith(element("span", { className: "notice bad", role: "alert", textContent: message }));
}

function choose(file) {
  const row = list.appendChild(element("li"));
  const remove = element("button", { type: "button", className: "btn small", textContent: form.dataset.remove });
  row.append(element("bdi", { textContent: file.name }), remove);
  const limit = /\.zip$/i.test(file.name) ? form.dataset.archiveMb : form.dataset.fileMb;
  if (file.size > limit * MEGABYTE) return refuse(row, form.dataset.tooLarge);
  chosen.set(row, file);
  remove.addEventListener("click", () => chosen.delete(row) && row.remove());
}

async function chooseDropped(entry) {
  if (entry.isFile) return choose(await new Promise((resolve, reject) => entry.file(resolve, reject)));
  const reader = entry.createReader();
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const inner of some) await chooseDropped(inner);
  }
}

// Unlike fetch, XMLHttpRequest tells how much has been sent.
function post(url, fields = {}, onProgress = null) {
  const body = new FormData(form);
  body.delete("files");
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return new Promise((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = onProgress;
    request.onloadend = () => resolve(request.response ?? { error: form.dataset.notSent });
    request.open("POST", url);
    request.send(body);
  });
}

async function send(row, file, batch) {
  const bar = row.lastChild;
  const { error } = await post(batch.files, { files: file }, (event) => (bar.value = event.loaded / event.total));
  if (error) refuse(row, error);
  else row.remove();
  return !error;
}

async function sendAll() {
  const batch = await post(form.dataset.start);
  if (batch.error) return location.reload(); // The page that loads says why: a log-in, or a server that is down.
  chooser.hidden = true;
  history.replaceState(null, "", batch.page);
  follow(batch.page);
  for (const [row, file] of chosen) row.lastChild.replaceWith(element("progress", { value: 0, ariaLabel: file.name }));
  let whole = true;
  for (const [row, file] of chosen) whole = (await send(row, file, batch)) && whole;
  if (whole) await post(batch.finish); // Otherwise the batch stays open for the rest.
}

// The browser's own control would go on saying that no file is chosen.
form.elements.files.hidden = true;
form.elements.choose.hidden = false;
form.elements.choose.addEventListener("click", () => form.elements.files.click());
form.elements.files.addEventListener("change", (event) => {
  [...event.target.files].forEach(choose);
  event.target.value = "";
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending()) return;
  if (!chosen.size) return form.elements.files.click();
  document.body.classList.add("is-sending");
  await sendAll();
  document.body.classList.remove("is-sending");
});

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("dragging");
  if (chooser.hidden) return;
  for (const item of event.dataTransfer.items) {
    const entry = item.webkitGetAsEntry();
    if (entry) chooseDropped(entry);
    else if (item.kind === "file") choose(item.getAsFile());
  }
});
addEventListener("beforeunload", (event) => isSending() && chooser.hidden && event.preventDefault());
