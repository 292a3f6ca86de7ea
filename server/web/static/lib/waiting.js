// Things to wait for.

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves to the dialog's `returnValue`, which is empty if the reader backed out. */
export function untilClosed(dialog) {
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}
