// Moves the cursor: a declaration at a time, by itself or by hand.

const SHORTEST_MS = 700;
const LINE_MS = 260;
const LONGEST_MS = 2800;

export class Playback {
  speed = 1;
  #timer = null;

  /** `onChange()` is called when it starts or stops playing. */
  constructor(timeline, onChange) {
    Object.assign(this, { timeline, onChange });
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    if (this.timeline.seq === this.timeline.whole.head) this.timeline.seek(1);
    this.#playOn();
    this.onChange();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.onChange();
  }

  goTo(seq) {
    this.pause();
    this.timeline.seek(seq);
  }

  /** By one declaration, forward (1) or back (−1). */
  step(direction) {
    this.goTo(this.#nextStop(direction));
  }

  /** To the start of the next turn, or of the last. */
  stepTurn(direction) {
    const { whole } = this.timeline;
    const opensTurn = ({ first, last }) => whole.stateAt(first).turn !== whole.stateAt(last).turn;
    this.goTo(this.#nextStop(direction, opensTurn));
  }

  #nextStop(direction, stopsAt = (commit) => this.#toldIn(commit) > 0) {
    const { seq, whole } = this.timeline;
    const { commits, head } = whole;
    const isStop = (commit) => (commit.last - seq) * direction > 0 && stopsAt(commit);
    return direction > 0 ? (commits.find(isStop)?.last ?? head) : (commits.findLast(isStop)?.last ?? 1);
  }

  #toldIn({ first, last }) {
    return this.timeline.whole.frames(first, last).filter(({ prominent }) => prominent).length;
  }

  #playOn() {
    const { timeline } = this;
    timeline.seek(this.#nextStop(1));
    if (timeline.seq === timeline.whole.head) return this.pause();
    const ms = Math.min(SHORTEST_MS + LINE_MS * this.#toldIn(timeline.commitOf(timeline.seq)), LONGEST_MS);
    this.#timer = setTimeout(() => this.#playOn(), ms / this.speed);
  }
}
