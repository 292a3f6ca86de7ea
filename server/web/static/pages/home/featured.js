// Which match the home page puts on show.

const QUIET_FOR_GOOD_MS = 30 * 60_000;

/** The public match that was last played in, unless all have gone quiet. Else the newest finished one. */
export async function chooseFeatured(api, matches) {
  const open = matches.filter((match) => !match.private);
  const live = open.filter((match) => !match.result);
  const times = await Promise.all(live.map((match) => lastPlayed(api, match).catch(() => -Infinity)));
  const latest = Math.max(...times);
  const isFresh = Date.now() - latest < QUIET_FOR_GOOD_MS;
  return isFresh ? live[times.indexOf(latest)] : open.find((match) => match.result);
}

/** When the last event came into view, in milliseconds. Infinitely long ago until play has started. */
async function lastPlayed(api, { id, created_at }) {
  const { seq, delay_s } = await api.get(`/matches/${id}`);
  const { events } = await api.get(`/matches/${id}/events`, { after: seq - 1, limit: 1 });
  const [{ at, type }] = events;
  if (at === created_at || type === "side_readied") return -Infinity;
  return Date.parse(at) + delay_s * 1000;
}
