// A key presses the element whose data-key is its event.code, which is the same on a Hebrew layout.
// While a drawer is open only its own keys work, so that A cannot approve the wording that she is replacing.

const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";
const CHORD = "[aria-keyshortcuts='Control+Enter']";
const PATIENCE = 3000; // ms for which a page that is leaving ignores keys
let leftAt = -Infinity;

function keyed(code) {
  const drawer = document.querySelector(".drawer[open]");
  const candidates = (drawer ?? document).querySelectorAll("[data-key]");
  return [...candidates].find(
    (element) => element.dataset.key === code && (element.matches("summary") || !element.closest(".drawer:not([open])")),
  );
}

function leaveForm() {
  document.activeElement.blur();
  const drawer = document.querySelector(".drawer[open]");
  drawer?.removeAttribute("open");
  drawer?.querySelector("summary").focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.isComposing || event.altKey || event.shiftKey) return;
  if (event.ctrlKey || event.metaKey) return event.key === "Enter" && event.target.form?.querySelector(CHORD)?.click();
  if (event.code === "Escape") return leaveForm();
  if (event.target.closest(TYPING) || performance.now() - leftAt < PATIENCE) return;
  const element = keyed(event.code.replace("Numpad", "Digit"));
  if (!element) return;
  event.preventDefault();
  element.focus({ preventScroll: true });
  element.click();
  if (element.matches("a")) leftAt = performance.now(); // or a quick second key would decide the card that she skipped
  if (element.matches("summary")) focusWording(element.parentElement);
});

function focusWording(drawer) {
  const field = drawer.open && drawer.querySelector("textarea");
  if (!field) return;
  field.focus({ preventScroll: true });
  field.setSelectionRange(field.value.length, field.value.length);
}

// A second press while the next card loads would be refused as stale, and would hide that the first was saved.
document.addEventListener("submit", (event) => {
  if (performance.now() - leftAt < PATIENCE) event.preventDefault();
  else leftAt = performance.now();
});
window.addEventListener("pageshow", () => (leftAt = -Infinity));
