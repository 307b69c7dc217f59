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
