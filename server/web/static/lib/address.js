// The query of the page's own address.

export const queryValue = (name) => new URLSearchParams(location.search).get(name);

/** The address with this value in its query, or with an empty one, without any. */
export function addressWith(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  return address;
}

/** Changes the address in place, with no load and no step of history. */
export function setQueryValue(name, value) {
  history.replaceState(null, "", addressWith(name, value));
}
