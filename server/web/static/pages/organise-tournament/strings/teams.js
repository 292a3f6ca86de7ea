// @ts-check

import { inLanguage } from "../../../lib/language.js";

/** @import { Words } from "../../../lib/words.js" */

/** @type {Words} */
const en = {
  unitCount: (n) => (n === 1 ? "1 unit" : `${n} units`),
  noRoster: "No units: hands in slips",
  nameOnly: "A team with no roster",
  add: "Add",
  enterTeam: "Enter a team",
  enter: "Enter",
  teamName: "Team's name",
  aboutPlayers:
    "A team of one needs no players. With no units, its matches aren't recorded, and it hands in slips.",
  changeRoster: "Change the roster",
  aboutChanges: "Matches that are already paired keep the old roster.",
  save: "Save",
  nameInUse:
    "This team is entered already, or one of its names is too like another's. Check the list, or change the name.",
  secondOfAName: "A second team of this name?",
  namesake: (name) =>
    `“${name}” is entered already. Nobody could tell the two apart in the pairings or the standings.`,
  namesakeHasLeft: " It has withdrawn, and you can bring it back instead.",
  keepTheName: "Use the name anyway",
  nameNotKept: "Nothing was stored. Change the name, if this is another team.",

  enterAll: (n) => (n === 1 ? "Enter 1 team" : `Enter ${n} teams`),
  fates: {
    entered: (names) => `New: ${names}`,
    changed: (names) => `Entered already, and given the file's roster. Their links go on working: ${names}`,
    unchanged: (names) => `Entered already, just as the file has them: ${names}`,
    withdrawn: (names) => `Withdrawn, and left so: ${names}`,
    skipped: (names) => `Left out: ${names}`,
  },
  aboutNamesakes:
    "Each of these has the name of another team, in the file or entered already. Say what it is.",
  sameTeam: "The same team: give it this roster",
  secondTeam: "Another team: enter it too",
  leaveOut: "Leave it out",
  stopped: (names) =>
    `These may not have been stored: ${names}. Read the file again: no team is entered twice.`,
  notEntered: "These were not entered. Any others were.",

  withdraw: "Withdraw",
  withdrawing: (name) => `Withdraw ${name}`,
  withdrawWarning:
    "It keeps its results, and is left out of later rounds unless you bring it back. A match that it leaves unfinished still needs a result.",
  bringBack: "Bring back",
  remove: "Remove",
  removing: (name) => `Remove ${name}`,
  removeWarning:
    "This is for a team that was entered by mistake. It leaves the standings, and its link stops working.",
  sitOut: "Sit out",
  sittingOut: (name) => `Rounds that ${name} sits out`,
  aboutSittingOut: "It is left out of the rounds that you tick, and gets no points for them.",
  outOfTheBracket: " In a knockout round, its opponent goes on.",
  sitsOut: (rounds, n) => `Sits out ${n === 1 ? "round" : "rounds"} ${rounds}`,
  keepApart: "Keep two apart",
  aboutKeepingApart: "They won't meet in a Swiss round, unless you pair them by hand.",
  one: "One team",
  other: "The other",
  twoTeams: "Choose two different teams.",
  keepApartNow: "Keep apart",
  keptApart: "Kept apart",
  both: (one, other) => `${one} and ${other}`,
  letMeet: "Let them meet",
};

/** @type {Words} */
const ja = {
  unitCount: (n) => `ユニット${n}体`,
  noRoster: "ユニットなし（結果票で報告）",
  nameOnly: "名前だけで登録",
  add: "追加",
  enterTeam: "チームを登録",
  enter: "登録",
  teamName: "チーム名",
  aboutPlayers:
    "1人のチームにプレイヤーの追加は要りません。ユニットがなければ試合は記録せず、結果票で報告します。",
  changeRoster: "編成を変更",
  aboutChanges: "組み合わせ済みの試合は、元の編成のままです。",
  save: "保存",
  nameInUse:
    "このチームは登録済みか、ほかと紛らわしい名前があります。一覧を確かめるか、名前を変えてください。",
  secondOfAName: "同じ名前のチームがあります",
  namesake: (name) => `「${name}」は登録済みです。組み合わせや順位表で見分けがつかなくなります。`,
  namesakeHasLeft: "そのチームは棄権中で、復帰させることもできます。",
  keepTheName: "この名前を使う",
  nameNotKept: "保存していません。別のチームなら、名前を変えてください。",

  enterAll: (n) => `${n}チームを登録`,
  fates: {
    entered: (names) => `新規：${names}`,
    changed: (names) => `登録済み（編成をファイルの内容に変更します。リンクはそのまま使えます）：${names}`,
    unchanged: (names) => `登録済み（変更なし）：${names}`,
    withdrawn: (names) => `棄権済み（変更なし）：${names}`,
    skipped: (names) => `登録しない：${names}`,
  },
  aboutNamesakes: "次のチームは、ファイル内か登録済みのチームと同じ名前です。扱いを選んでください。",
  sameTeam: "同じチーム（この編成に変更）",
  secondTeam: "別のチーム（追加で登録）",
  leaveOut: "登録しない",
  stopped: (names) =>
    `次のチームは保存されていない可能性があります：${names}。もう一度ファイルを読み込んでください。二重には登録されません。`,
  notEntered: "次のチームは登録できませんでした。それ以外は登録済みです。",

  withdraw: "棄権",
  withdrawing: (name) => `${name}を棄権にする`,
  withdrawWarning:
    "これまでの結果は残り、復帰させるまで組み合わせから外れます。途中の試合には、別途結果が必要です。",
  bringBack: "復帰",
  remove: "削除",
  removing: (name) => `${name}を削除する`,
  removeWarning: "誤って登録したチームのための操作です。順位表から消え、参加リンクも無効になります。",
  sitOut: "欠場",
  sittingOut: (name) => `${name}が欠場する回戦`,
  aboutSittingOut: "チェックした回戦では組み合わせから外れ、勝点は入りません。",
  outOfTheBracket: "トーナメントの回戦では、相手が勝ち上がります。",
  sitsOut: (rounds) => `${rounds}回戦を欠場`,
  keepApart: "対戦回避を指定",
  aboutKeepingApart: "手動で組まない限り、この2チームはスイス式の回戦で当たりません。",
  one: "一方のチーム",
  other: "もう一方のチーム",
  twoTeams: "別々のチームを選んでください。",
  keepApartNow: "指定する",
  keptApart: "対戦回避",
  both: (one, other) => `${one}と${other}`,
  letMeet: "解除",
};

export default inLanguage({ en, ja });
