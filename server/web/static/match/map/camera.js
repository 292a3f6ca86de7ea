// Which part of the drawing is in view. It keeps to the action until the reader takes over.

const MOST_ZOOM = 10;
const MARGIN_PX = 12;
const GLIDE_MS = 600;
// While the action is in view and fills at least this much of it, the camera stays still.
const LEAST_FILL = 0.72;

/** `onChange()` is called when `scale`, the millimetres in a pixel, or `follows` may have changed. */
export class Camera {
  scale = 5;
  #pose = { x: 0, y: 0, zoom: 1 };
  #destination = this.#pose;
  /** In pixels. Null until it is laid out, which in a background tab is not until it is seen. */
  #size = null;
  #action = null;
  #gliding = 0;

  constructor(canvas, bounds, follows, onChange) {
    Object.assign(this, { canvas, bounds, follows, onChange });
    new ResizeObserver(([{ contentRect }]) => {
      const size = [contentRect.width, contentRect.height];
      if (Math.min(...size) <= 2 * MARGIN_PX) return;
      this.#size = size;
      this.#cutTo(this.follows ? this.#framing(this.#action) : this.#pose);
    }).observe(canvas);
  }

  /** Whether the reader has zoomed in by hand. */
  get isHeld() {
    return !this.follows && this.#pose.zoom > 1;
  }

  get isNarrow() {
    return (this.#size?.[0] ?? innerWidth) < 560;
  }

  /** The point of the drawing that is under a pointer. */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM().inverse());
    return [x, y];
  }

  /** `action` is `[x, y, width, height]`. */
  track(action, { glide }) {
    this.#action = action;
    if (!this.follows || !this.#size) return;
    const wanted = this.#framing(action);
    if (this.#holds(action) && this.#destination.zoom >= wanted.zoom * LEAST_FILL) return;
    if (glide) this.#glideTo(wanted);
    else this.#cutTo(wanted);
  }

  /** Brings a box into view, and stays there. */
  frame(box) {
    this.follows = false;
    if (this.#size) this.#cutTo(this.#framing(box));
  }

  follow() {
    this.follows = true;
    if (this.#size) this.#cutTo(this.#framing(this.#action));
  }

  /** A factor of 0 shows the whole board. */
  zoomBy(factor, [aboutX, aboutY] = [this.#pose.x, this.#pose.y]) {
    const { x, y, zoom: before } = this.#pose;
    const zoom = clamp(before * factor, 1, MOST_ZOOM);
    this.follows = false;
    this.#cutTo({ x: between(aboutX, x, before / zoom), y: between(aboutY, y, before / zoom), zoom });
  }

  panBy([right, down]) {
    const { x, y, zoom } = this.#pose;
    this.follows = false;
    this.#cutTo({ x: x - right * this.scale, y: y - down * this.scale, zoom });
  }

  #scaleToFit([, , width, height]) {
    return Math.max(width / (this.#size[0] - 2 * MARGIN_PX), height / (this.#size[1] - 2 * MARGIN_PX));
  }

  #framing(box) {
    const zoom = clamp(this.#scaleToFit(this.bounds) / this.#scaleToFit(box), 1, MOST_ZOOM);
    return { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2, zoom };
  }

  /** The view from a pose, pushed back onto the board if it would stray off it. */
  #view({ x, y, zoom }) {
    const scale = this.#scaleToFit(this.bounds) / zoom;
    const size = this.#size.map((pixels) => pixels * scale);
    const corner = [x, y].map((centre, axis) => {
      const middle = this.bounds[axis] + this.bounds[axis + 2] / 2;
      const slack = Math.max(0, this.bounds[axis + 2] - size[axis] + 2 * MARGIN_PX * scale) / 2;
      return clamp(centre, middle - slack, middle + slack) - size[axis] / 2;
    });
    return [...corner, ...size];
  }

  #holds(box) {
    const view = this.#view(this.#destination);
    return [0, 1].every((i) => view[i] <= box[i] && box[i] + box[i + 2] <= view[i] + view[i + 2]);
  }

  #cutTo(pose) {
    cancelAnimationFrame(this.#gliding);
    this.#destination = pose;
    this.#show(pose);
  }

  #glideTo(pose) {
    cancelAnimationFrame(this.#gliding);
    this.#destination = pose;
    const [from, start] = [this.#pose, performance.now()];
    const advance = () => {
      const share = Math.min((performance.now() - start) / GLIDE_MS, 1);
      const eased = (key) => between(from[key], pose[key], (1 - Math.cos(Math.PI * share)) / 2);
      this.#show({ x: eased("x"), y: eased("y"), zoom: eased("zoom") });
      if (share < 1) this.#gliding = requestAnimationFrame(advance);
    };
    this.#gliding = requestAnimationFrame(advance);
  }

  #show(pose) {
    if (!this.#size) return;
    const [x, y, width, height] = this.#view(pose);
    this.#pose = { x: x + width / 2, y: y + height / 2, zoom: pose.zoom };
    this.scale = width / this.#size[0];
    this.canvas.setAttribute("viewBox", [x, y, width, height].join(" "));
    this.canvas.classList.toggle("held", this.isHeld);
    this.onChange();
  }
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const between = (from, to, share) => from + (to - from) * share;
