// server/replay/assets.py makes event-shapes.js from the domain.

declare const shapes: import("./proof/shapes.js").Shapes;
export default shapes;
