// What she types in any POST form outlives Back, a reload, the language switch and a log-in.
//   <form data-about="…">   tells apart forms of one address whose text must not be mixed up
//   <input type="hidden" data-keep>   is restored with the text, such as the version on which she began

import { forgetAll, open } from "./tab_storage.js";

const page = document.getElementById("typed").dataset;
const arrival = performance.getEntriesByType("navigation")[0];
const NEVER_KEPT = ["hidden", "password", "file", "submit", "button"];

// A page that answers a POST becomes a plain address, or Back and reload would ask to send the form again.
if (page.answer) history.replaceState(null, "", page.address);

const forms = [...document.querySelectorAll("main form[method=post]")].filter(
  (form) => !form.querySelector("[type=password], [autocomplete$=password]"),
);
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const labelOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !NEVER_KEPT.includes(field.type));
const companionsOf = (form) => [...form.querySelectorAll("[data-keep]")];
const targetOf = (form) => new URL(form.getAttribute("action") || location.href, location.href).pathname;

// Forms of one target are told apart by their first field: "/admin/halachot/halacha/7/change/ rule".
const kindOf = (form) => `${targetOf(form)} ${fieldsOf(form)[0]?.name}`;
const nameOf = (form) => `${kindOf(form)} ${form.dataset.about ?? ""}`;

function isChanged(field) {
  if (isTicked(field)) return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max([...field.options].findIndex((o) => o.defaultSelected), 0);
  return field.value !== field.defaultValue;
}

// A note that one page leaves for the next.
function take(name) {
  const note = sessionStorage.getItem(name);
  sessionStorage.removeItem(name);
  return note && JSON.parse(note);
}
const leave = (name, note) => sessionStorage.setItem(name, JSON.stringify(note));

async function restore(form, storage) {
  const kept = await storage.get(nameOf(form)).catch(() => null); // her password, and so her key, may have changed
  const differs = (field) => labelOf(field) in kept && kept[labelOf(field)] !== valueOf(field) && !isChanged(field);
  const fields = kept ? fieldsOf(form).filter(differs) : [];
  if (!fields.length) return;
  for (const field of [...fields, ...companionsOf(form)]) {
    field[isTicked(field) ? "checked" : "value"] = kept[labelOf(field)];
  }
  if (fields.every(isTicked)) return;
  form.closest("details")?.setAttribute("open", "");
  const notice = document.getElementById("typed").content.firstElementChild.cloneNode(true);
  notice.querySelector("a").addEventListener("click", () => forgetAll(nameOf(form)));
  form.prepend(notice);
}

function keepTyping(storage) {
  const sent = take("sent");
  const wasCarriedOut = arrival.redirectCount > 0 && !page.refused;
  if (sent && wasCarriedOut) forgetAll(`${sent.target} `);
  const isReturning = take("returning") || arrival.type !== "navigate" || page.refused;

  for (const form of forms) {
    // The server draws a form that it hands back with her text as its defaults.
    const isHandedBack = page.answer && sent?.kind === kindOf(form);
    const keep = () => {
      const fields = [...fieldsOf(form).filter((field) => isHandedBack || isChanged(field)), ...companionsOf(form)];
      const values = Object.fromEntries(fields.map((field) => [labelOf(field), valueOf(field)]));
      storage.put(nameOf(form), values).catch(() => forgetAll(nameOf(form))); // too long for the tab's storage
    };
    if (isHandedBack) keep();
    else if (isReturning && !page.answer) restore(form, storage);
    form.addEventListener("input", keep);
    // If her session has ended, the server offers the form again to her, and not to the next person who logs in.
    form.addEventListener("formdata", ({ formData }) => formData.set("typed_by", page.owner));
    form.addEventListener("submit", () => leave("sent", { target: targetOf(form), kind: kindOf(form) }));
  }
}

if (page.owner && !document.querySelector("[data-interrupted]")) keepTyping(open(page.owner, page.secret));
else leave("returning", true);

document.getElementById("language")?.addEventListener("submit", () => {
  take("sent");
  leave("returning", true);
});
document.getElementById("log-out")?.addEventListener("submit", () => forgetAll());
