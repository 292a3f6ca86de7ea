// Builds elements. A string always becomes text, so nothing that people type can become markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);

/** `h("a.button.quiet", { href, onclick }, "Text", node, [more])`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

/** As `h`, for SVG. */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

/** Replaces an element's children. Arrays are flattened; null, undefined and booleans are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

/** As `fill`, but elements that are already in order are left in place, and so keep the focus. */
export function arrange(parent, elements) {
  for (const child of [...parent.children]) if (!elements.includes(child)) child.remove();
  elements.forEach((element, index) => {
    const there = parent.children[index] ?? null;
    if (there !== element) parent.insertBefore(element, there);
  });
}

/** `class` adds to the classes, `style` is an object of CSS properties, and `on…` is a listener. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...classesIn(value));
    else if (name === "style") setStyle(element, value);
    else if (PROPERTIES.has(name)) element[name] = value ?? "";
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (isShown(value)) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }
  return element;
}

/** Whether a key press belongs to a form or a dialog, rather than to the page's own shortcuts. */
export function isTyping(event) {
  const taken = event.target.closest?.("input:not([type=range]), textarea, select, dialog");
  return Boolean(taken) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
}

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  // Children first, so that a select has its options before it gets its value.
  return set(fill(element, rest), attributes);
}

function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

const classesIn = (value) => [value].flat().filter(Boolean).join(" ").split(" ").filter(Boolean);
const isShown = (value) => value != null && typeof value !== "boolean";
