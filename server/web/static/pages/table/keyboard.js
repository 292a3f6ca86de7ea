// Hands key presses to the composer. Outside a text box no input method is at work, so keys are just keys.

const NAMED = ["Enter", "Escape", "Backspace", "Delete", " "];

export function listenToKeys(composer, signal) {
  addEventListener("keydown", (event) => take(composer, event), { signal });
}

function take(composer, event) {
  const { problem, untaken } = composer.inputs;
  // Behind keys that are still to be taken, any character may turn out to be part of a name.
  const character = /^.$/u.test(event.key) ? event.key : undefined;
  const key = keyOf(event) ?? (untaken ? character : undefined);
  const isWriting = event.target.closest?.("input:not([type=checkbox]), textarea, select, dialog");
  const isPressing = (key === "Enter" || key === " ") && event.target.closest?.("a, button, summary");
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  const isScrolling = key === " " && !problem && !untaken;
  if (!key || isScrolling || isWriting || isPressing || isChord || event.defaultPrevented) return;
  event.preventDefault();
  document.activeElement?.blur();
  // A key that is held down must not undo entry after entry.
  if (!event.repeat) composer.type(key, character);
}

/** A layout that gives kana or full-width letters still tells which key it was. */
function keyOf({ key, code }) {
  if (NAMED.includes(key)) return key;
  if (/^[!-~]$/.test(key) && !code.startsWith("Digit")) return key.toLowerCase();
  return /^(?:Key|Digit)(\w)$/.exec(code)?.[1].toLowerCase();
}
