// @ts-check
// The Enter that settles a conversion, and the Esc that drops one, are the input method's. Every page loads
// this first, so that no field, form or dialog takes them for its own.

// Safari ends the composition before it sends the key, and tells only by this key code.
const INPUT_METHOD = 229;

/** @param {KeyboardEvent} event */
function withhold(event) {
  const isComposing = event.isComposing || event.keyCode === INPUT_METHOD;
  if (!isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("keydown", withhold, { capture: true });
