// Copy buttons, and an upload that takes one click.

async function copy(button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(button.dataset.copy);
  } else {
    // The clipboard API exists only on localhost and under TLS.
    getSelection().selectAllChildren(button.previousElementSibling);
    document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    await copy(button);
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 1500);
  });
}

for (const form of document.querySelectorAll("[data-upload]")) {
  const input = form.elements.files;
  const button = form.querySelector("button");
  input.hidden = true;
  button.type = "button";
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => input.files.length && form.submit());
}
