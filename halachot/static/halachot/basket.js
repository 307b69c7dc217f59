// Adds a halacha to the basket without leaving the page. If that fails, the form is sent as usual.

async function refusalOf(form, button) {
  const sent = { method: "POST", body: new FormData(form, button), headers: { Accept: "application/json" } };
  return (await (await fetch(form.action, sent)).json()).refusal;
}

for (const form of document.querySelectorAll("[data-basket]")) {
  const [button, link] = form.querySelectorAll(".btn");
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    const refusal = await refusalOf(form, button).catch(() => null);
    if (refusal === null) return form.requestSubmit(button);
    form.querySelector("output").textContent = refusal;
    if (refusal) return;
    [button.hidden, link.hidden] = [true, false];
    link.focus();
  });
}
