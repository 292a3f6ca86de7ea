// Which match the home page puts on show.

const QUIET_FOR_GOOD_MS = 30 * 60_000;

/** The public match that was last played in, unless all have gone quiet. Else the newest finished one. */
export async function chooseFeatured(api, matches) {
  const open = matches.filter((match) => !match.private);
  const live = open.filter((match) => !match.result);
  const quiet = await Promise.all(live.map((match) => quietFor(api, match).catch(() => Infinity)));
  const least = Math.min(...quiet);
  return least < QUIET_FOR_GOOD_MS ? live[quiet.indexOf(least)] : open.find((match) => match.result);
}

/** Milliseconds since the last event came into view. Infinite until play has started. */
async function quietFor(api, { id, created_at }) {
  const { seq, delay_s } = await api.get(`/matches/${id}`);
  const { events } = await api.get(`/matches/${id}/events`, { after: seq - 1, limit: 1 });
  const [{ at, type }] = events;
  if (at === created_at || type === "side_readied") return Infinity;
  return Date.now() - Date.parse(at) - delay_s * 1000;
}
