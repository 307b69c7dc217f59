// A checked draft cannot be loaded again, so its forms are sent without leaving the page.

async function send(form) {
  const body = new FormData(form);
  body.set("next", form.dataset.stay);
  const response = await fetch(form.action, { method: "POST", body });
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const message = answer.querySelector(".messagelist li:last-child");
  form.querySelector("button").disabled = Boolean(message);
  return message?.textContent;
}

for (const form of document.querySelectorAll("[data-stay]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.querySelector("output").textContent = (await send(form).catch(() => "")) || form.dataset.failed;
  });
}

for (const button of document.querySelectorAll("[data-copy-of]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", () => {
    const text = document.getElementById(button.dataset.copyOf).innerText.replaceAll("\n\n", "\n");
    // Unlike the clipboard API, this also works on an office server without TLS.
    const write = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", write, { once: true });
    document.execCommand("copy");
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 1500);
  });
}
