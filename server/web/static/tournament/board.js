// What only the organiser's pages read of a tournament.

/** Every match that has been a pairing's. */
export async function readMatches(api, path) {
  return (await api.send("GET", `/organise${path}/matches`)).json();
}

/** The public standings, were just the matches with these ids private. */
export async function previewStandings(api, path, ids) {
  return (await api.send("POST", `/organise${path}/public-standings`, { body: { private: ids } })).json();
}
