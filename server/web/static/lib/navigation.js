// The links in the masthead, and those between one match's pages.

import { language } from "./language.js";

export const SITE_LINKS = [
  { path: "/", label: { en: "Matches", ja: "試合" }[language] },
  { path: "/tournaments", label: { en: "Tournaments", ja: "大会" }[language] },
  { path: "/rules", label: { en: "Rulebook", ja: "ルール" }[language] },
  { path: "/verify", label: { en: "Verify", ja: "検証" }[language] },
  { path: "/organise", label: { en: "Organise", ja: "主催" }[language] },
  { path: "/api", label: "API" },
];

/** `path` follows /matches/{id}. With `roles`, only they are shown the link. */
export const MATCH_LINKS = [
  { path: "", label: { en: "Watch", ja: "観戦" }[language] },
  { path: "/referee", label: { en: "Referee", ja: "審判" }[language], roles: ["referee", "organiser"] },
  { path: "/play", label: { en: "Play", ja: "プレイ" }[language], roles: ["player", "referee"] },
  { path: "/table", label: { en: "Table", ja: "卓上入力" }[language], roles: ["referee"] },
  { path: "/scoreboard", label: { en: "Scoreboard", ja: "スコアボード" }[language] },
];
