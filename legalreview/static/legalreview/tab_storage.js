// What this tab remembers for the person who is logged in. A browser writes a tab's storage to its disk, and
// restores it for whoever reopens the tab, so entries are encrypted with a key that only her own pages carry.

const KEPT_MS = 12 * 60 * 60 * 1000;
const PREFIX = "typed ";

const toText = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const toBytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const names = () => Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX));

export function forgetAll(start = "") {
  for (const name of names()) if (name.startsWith(PREFIX + start)) sessionStorage.removeItem(name);
}

// A browser offers encryption only over HTTPS and on localhost. Elsewhere the entries are kept as they are.
async function cipher(secret) {
  if (!isSecureContext) return { encrypt: (_, bytes) => bytes, decrypt: (_, bytes) => bytes };
  const key = await crypto.subtle.importKey("raw", toBytes(secret), "AES-GCM", false, ["encrypt", "decrypt"]);
  return {
    encrypt: (iv, bytes) => crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, bytes),
    decrypt: (iv, bytes) => crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, bytes),
  };
}

export function open(owner, secret) {
  for (const name of names()) {
    const entry = JSON.parse(sessionStorage[name]);
    if (entry.owner !== owner || Date.now() - entry.at > KEPT_MS) sessionStorage.removeItem(name);
  }
  const ready = cipher(secret);
  return {
    async put(name, value) {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const sealed = await (await ready).encrypt(iv, new TextEncoder().encode(JSON.stringify(value)));
      const entry = { owner, at: Date.now(), iv: toText(iv), sealed: toText(sealed) };
      sessionStorage[PREFIX + name] = JSON.stringify(entry);
    },
    async get(name) {
      const entry = JSON.parse(sessionStorage.getItem(PREFIX + name));
      if (!entry) return null;
      return JSON.parse(new TextDecoder().decode(await (await ready).decrypt(toBytes(entry.iv), toBytes(entry.sealed))));
    },
  };
}
