// The reason that a dispute or a ruling gives.

import { fieldsOf } from "../forms/fields.js";

const LONGEST_REASON = 2000;

/** Writes what is typed into `command.reason`. */
export function reasonField(command, label, options) {
  return fieldsOf(command).text("reason", label, {
    required: true,
    maxlength: LONGEST_REASON,
    ...options,
  });
}
