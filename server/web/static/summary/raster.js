// @ts-check
// Draws an element as a PNG, by way of an SVG image. That can load nothing, so it carries its styles and pictures.

import { h } from "../lib/dom.js";

const PIXELS_A_POINT = 2;

/**
 * Resolves to a data URL.
 * @param {HTMLElement} element
 * @returns {Promise<string>}
 */
export async function rasterise(element) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  const [style] = await Promise.all([allStyles(), ...[...copy.querySelectorAll("img, image")].map(takeIn)]);
  const body = new XMLSerializer().serializeToString(h("body", h("style", style), copy));
  // People's names may hold characters that XML forbids.
  const markup = body.replace(/(?![\t\n])\p{Cc}|\p{Cs}|[\ufffe\uffff]/gu, " ");
  const size = `width="${width}" height="${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${markup}</foreignObject></svg>`;
  return asPng(`data:image/svg+xml,${encodeURIComponent(svg)}`, PIXELS_A_POINT);
}

/**
 * @param {string} src
 * @param {number} scale
 */
async function asPng(src, scale) {
  const image = h("img", { src });
  await image.decode();
  const canvas = h("canvas", { width: image.naturalWidth * scale, height: image.naturalHeight * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

/** @param {Element} picture */
async function takeIn(picture) {
  const name = picture.localName === "img" ? "src" : "href";
  picture.setAttribute(name, await asPng(picture.getAttribute(name) ?? "", 1));
}

async function allStyles() {
  const rules = [...document.styleSheets].flatMap(({ cssRules, href }) =>
    [...cssRules].map((rule) => (rule instanceof CSSFontFaceRule ? withFont(rule, href) : rule.cssText)),
  );
  return (await Promise.all(rules)).join("\n");
}

/**
 * @param {CSSFontFaceRule} rule
 * @param {string | null} base
 */
async function withFont({ cssText }, base) {
  const link = /url\("(?!data:)(.+?)"\)/.exec(cssText)?.[1];
  if (!link) return cssText;
  const font = await (await fetch(new URL(link, base ?? location.href))).arrayBuffer();
  const bytes = Array.from(new Uint8Array(font), (byte) => String.fromCharCode(byte)).join("");
  return cssText.replace(link, `data:font/woff2;base64,${btoa(bytes)}`);
}
