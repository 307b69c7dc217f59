// Copies a quote with its citation, as formatted text for Word and as plain text for anything else.
"use strict";

function copyQuotation(button) {
  const quotation = button.querySelector("template");
  const plain = quotation.content.cloneNode(true);
  plain.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith("\n"));
  const fill = (event) => {
    event.clipboardData.setData("text/html", quotation.innerHTML);
    event.clipboardData.setData("text/plain", plain.textContent);
    event.preventDefault();
  };
  // The clipboard API exists only on localhost and under TLS; this way works on an office's network too.
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

for (const button of document.querySelectorAll("[data-quotation]")) {
  const label = button.firstChild;
  const offer = label.textContent;
  button.hidden = false;
  button.addEventListener("click", () => {
    if (!copyQuotation(button)) return;
    label.textContent = button.dataset.copied;
    setTimeout(() => (label.textContent = offer), 1500);
  });
}
