// An upload that takes one click.

for (const form of document.querySelectorAll("[data-upload]")) {
  const input = form.elements.files;
  const button = form.querySelector("button");
  input.hidden = true;
  button.type = "button";
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => input.files.length && form.submit());
}
