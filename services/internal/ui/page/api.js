// The key leaves the address at once, so that a link to a release can be passed on.
const address = new URL(location);
if (address.searchParams.has("key")) {
  localStorage.setItem("key", address.searchParams.get("key"));
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

// ask reads something or, with a body, posts that.
export async function ask(path, { query = {}, body, signal } = {}) {
  const reply = await fetch(`api/${path.map(encodeURIComponent).join("/")}?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    headers: { "Bookend-Key": localStorage.getItem("key") ?? "" },
    body: JSON.stringify(body),
    signal,
  }).catch(() => Promise.reject(new Error("`bookend ui` does not answer.")));
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}
