// A passage that the chair selects in the ruling becomes the quote of a new halacha.

const text = document.getElementById("text");
const panel = document.getElementById("new-halacha");
const quote = panel.querySelector("[name=quote]");
const FEWEST_WORDS = 4; // a double click on a word, or a docket selected for copying, is no passage

document.addEventListener("selectionchange", () => {
  const selection = document.getSelection();
  const passage = selection.toString().trim();
  const inText = text.contains(selection.anchorNode) && text.contains(selection.focusNode);
  if (inText && passage.split(/\s+/).length >= FEWEST_WORDS) {
    quote.value = passage.replace(/\n+/g, "\n");
    panel.open = true;
  }
});
