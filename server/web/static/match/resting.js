// Lets the board keep up with the scrubber, by putting off dearer drawing until it rests.

const REST_MS = 60;

/** Returns `draw(isDear)`, which runs `work` at once, or if it is dear, when the calls have stopped. */
export function atRest(work) {
  let timer;
  return (isDear) => {
    clearTimeout(timer);
    if (isDear) timer = setTimeout(work, REST_MS);
    else work();
  };
}
