// A button copies its data-copy, or else its <template>: as formatted text for Word, and as plain text for the rest.

function flavours(button) {
  const template = button.querySelector("template");
  if (!template) return { "text/plain": button.dataset.copy };
  const plain = template.content.cloneNode(true);
  plain.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith("\n"));
  return { "text/html": template.innerHTML, "text/plain": plain.textContent };
}

function copy(button) {
  const fill = (event) => {
    for (const [type, text] of Object.entries(flavours(button))) event.clipboardData.setData(type, text);
    event.preventDefault();
  };
  // The clipboard API exists only on localhost and under TLS; this way works on an office's network too.
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.firstChild;
  const offer = label.textContent;
  button.hidden = false;
  button.addEventListener("click", () => {
    if (!copy(button)) return;
    label.textContent = button.dataset.copied;
    setTimeout(() => (label.textContent = offer), 1500);
  });
}
