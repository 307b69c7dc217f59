// Keeps the element #live up to date for as long as the server marks it data-live.

const PAUSE_MS = 700;
const SLOWEST_MS = 5000;

async function fetchLive(url) {
  const response = await fetch(url);
  if (response.status >= 500) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
}

// Replacing only on a change keeps the focus and a selection. A form's token differs each time.
const look = (element) => element.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

export async function follow(url) {
  for (let pause = PAUSE_MS; ; pause = Math.min(pause * 1.5, SLOWEST_MS)) {
    await new Promise((resume) => setTimeout(resume, pause));
    const fresh = await fetchLive(url).catch(() => undefined);
    if (fresh === undefined) continue; // The server may be restarting.
    if (fresh === null) return; // The session has ended.
    const shown = document.getElementById("live");
    if (look(fresh) !== look(shown)) {
      shown.replaceWith(fresh);
      pause = PAUSE_MS / 1.5;
    }
    if (!fresh.hasAttribute("data-live")) return;
  }
}

if (document.querySelector("#live[data-live]")) follow(location.href);
