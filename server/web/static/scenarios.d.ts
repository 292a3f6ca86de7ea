// server/replay/assets.py makes scenarios.js from the domain.

declare const scenarios: Record<string, { board: string; combat: string; carriers: boolean; levels: string[] }>;
export default scenarios;
