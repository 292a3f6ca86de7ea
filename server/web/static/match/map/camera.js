// Pan and zoom, by mouse, touch and keyboard.

const MOST_ZOOM = 10;
const MARGIN_PX = 14;
const DRAG_PX = 6;
const KEY_PAN_PX = 60;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/** `onScale()` is called when `scale`, the millimetres in a pixel, has changed. */
export class Camera {
  scale = 5;
  #zoom = 1;
  #centre = [0, 0];
  #pointers = new Map();
  #dragged = 0;

  constructor(canvas, bounds, onScale) {
    Object.assign(this, { canvas, bounds, onScale });
    new ResizeObserver(() => this.#show()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      canvas.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  /** Whether the press that has just ended was a drag, and so no click. */
  get wasDragged() {
    return this.#dragged > DRAG_PX;
  }

  /** The point of the drawing that is under a pointer. */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM().inverse());
    return [x, y];
  }

  /** A factor of 0 shows the whole board. */
  zoomBy(factor, about = this.#centre) {
    const zoom = clamp(this.#zoom * factor, 1, MOST_ZOOM);
    this.#centre = about.map((fixed, axis) => fixed + ((this.#centre[axis] - fixed) * this.#zoom) / zoom);
    this.#zoom = zoom;
    this.#show();
  }

  #panBy(pixels) {
    this.#centre = this.#centre.map((value, axis) => value - pixels[axis] * this.scale);
    this.#show();
  }

  #show() {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (Math.min(width, height) <= 2 * MARGIN_PX) return;
    const [corner, extent] = [this.bounds.slice(0, 2), this.bounds.slice(2)];
    const inner = [width, height].map((length) => length - 2 * MARGIN_PX);
    const scale = Math.max(extent[0] / inner[0], extent[1] / inner[1]) / this.#zoom;
    this.#centre = this.#centre.map((value, axis) => {
      const middle = corner[axis] + extent[axis] / 2;
      const slack = Math.max(0, extent[axis] - inner[axis] * scale) / 2;
      return clamp(value, middle - slack, middle + slack);
    });
    const size = [width * scale, height * scale];
    const origin = this.#centre.map((value, axis) => value - size[axis] / 2);
    this.canvas.setAttribute("viewBox", [...origin, ...size].join(" "));
    this.canvas.classList.toggle("zoomed", this.#zoom > 1);
    if (scale === this.scale) return;
    this.scale = scale;
    this.onScale();
  }

  #press(event) {
    if (!this.#pointers.size) this.#dragged = 0;
    this.#pointers.set(event.pointerId, event);
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    this.#pointers.set(event.pointerId, event);
    this.#dragged += apart(event, last);
    if (other) this.zoomBy(apart(event, other) / (apart(last, other) || 1), this.pointAt(other));
    else if (this.wasDragged) this.#panBy([event.clientX - last.clientX, event.clientY - last.clientY]);
  }

  #wheel(event) {
    // A plain wheel scrolls the page until the reader has zoomed in. A trackpad's pinch comes with Ctrl.
    if (!event.ctrlKey && !event.metaKey && this.#zoom === 1) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 120), this.pointAt(event));
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) this.zoomBy(ZOOM_KEYS[event.key]);
    else if (event.key in ARROWS && this.#zoom > 1) this.#panBy(ARROWS[event.key].map((n) => n * KEY_PAN_PX));
    else return;
    event.preventDefault();
  }
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
