// @ts-check
// Text as people type it.

const BLANK = /^[\p{White_Space}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

/**
 * Whether it shows nothing.
 * @param {string} text
 */
export const isBlank = (text) => BLANK.test(text);
