"""What a reader can't see on a page: text that is cut short, and controls that lie off the screen."""

_CLIPPED = """() => {
  const faults = new Set();
  const name = (element) => [element.localName, ...element.classList].join(".");
  const say = (what, node, box) => faults.add(`${what} ${name(box)}: ${node.textContent.slice(0, 40)}`);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, svg, textarea");
  const AXES = [["overflowX", "left", "right", 1], ["overflowY", "top", "bottom", 4]];

  // Follows a box outward until something scrolls it into view, or cuts it off.
  function check(node, element, box) {
    for (const [overflow, start, end, slack] of AXES) {
      const spills = (frame) => box[start] < frame[start] - slack || box[end] > frame[end] + slack;
      let outer = element;
      for (; outer; outer = outer.parentElement) {
        const style = getComputedStyle(outer);
        if (["auto", "scroll"].includes(style[overflow])) break;
        const isEdge = style[overflow] !== "visible" || outer.matches(".banner, button, .badge");
        if (isEdge && spills(outer.getBoundingClientRect())) return say("cut off by", node, outer);
      }
      const screen = { left: 0, right: document.documentElement.clientWidth };
      if (!outer && start === "left" && spills(screen)) say("off the screen", node, element);
    }
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    // The caption is a gist of two lines, and the log beside it has the whole.
    if (!text.data.trim() || !isShown(text.parentElement) || text.parentElement.closest(".caption")) continue;
    range.selectNode(text);
    check(text, text.parentElement, range.getBoundingClientRect());
  }
  for (const control of document.querySelectorAll("a[href], button, input, select")) {
    if (isShown(control)) check(control, control.parentElement, control.getBoundingClientRect());
  }
  // Nothing shows that these scroll, so all their links must fit.
  for (const links of document.querySelectorAll("nav, .tabs")) {
    if (links.scrollWidth > links.clientWidth + 1) say("scrolled out of", links, links);
  }
  return [...faults];
}"""
_IS_IN_REACH = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const corners = [[left + 6, top + 3], [right - 6, bottom - 3]];
  return corners.every((corner) => element.contains(document.elementFromPoint(...corner)));
}"""


def clipped(page):
    page.evaluate("document.fonts.ready.then(() => {})")
    return page.evaluate(_CLIPPED)


def is_in_reach(locator):
    """Whether all of it can be tapped with no scrolling, and nothing lies over it."""
    return locator.evaluate(_IS_IN_REACH)
