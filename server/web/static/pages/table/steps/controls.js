// Keys that mean the same in many steps.

import t from "../strings.js";

export const LIST_KEYS = "123456789abcdefghijklmnopqrstuvwxyz";

export const cancel = (composer) => ({ key: "Escape", label: t.cancel, run: () => composer.start() });
