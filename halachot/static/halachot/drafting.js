// Her lines wait in this tab, encrypted, while she goes to gather more halachot. They never rest on the server.

import { open } from "../legalreview/tab_storage.js";

const NAME = "drafting lines";
const page = document.getElementById("typed").dataset;
const storage = open(page.owner, page.secret);
const field = document.getElementById("lines");
const pack = [...document.querySelectorAll("[name=pack]")].map((input) => input.value);

// As the server does: each pointer stays on its halacha, and one whose halacha has left becomes E0.
function renumbered(kept) {
  const moved = (pointer, place) => (kept.pack[place - 1] ? `E${pack.indexOf(kept.pack[place - 1]) + 1}` : pointer);
  return kept.lines.replace(/\[[^[\]]*\]/g, (tag) => tag.replace(/(?<![A-Za-z])E(\d+)/g, moved));
}

const keep = () => storage.put(NAME, { lines: field.value, pack }).catch(() => {}); // too long for the tab's storage

field.addEventListener("input", keep);
if (page.answer) keep();
else {
  const kept = await storage.get(NAME).catch(() => null);
  if (kept && !field.value) field.value = renumbered(kept);
}
