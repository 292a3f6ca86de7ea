import { inLanguage } from "../../lib/language.js";

export default inLanguage({
  en: {
    teams: "Teams",
    rounds: "Rounds",
    add: "Add",
    aboutReferees: "They referee every match that is paired from now on.",
    noLinksYet: "Join links are issued when the tournament is adopted.",
    unitCount: (n) => (n === 1 ? "1 unit" : `${n} units`),
    enterTeam: "Enter a team",
    enter: "Enter",
    teamName: "Team's name",
    aboutPlayers: "A team of one needs no players: just add its units.",
    changeRoster: "Change the roster",
    aboutChanges: "Matches that are already paired keep the old roster.",
    save: "Save",
    enterAll: (n) => (n === 1 ? "Enter 1 team" : `Enter ${n} teams`),
    fates: {
      entered: (names) => `New: ${names}`,
      changed: (names) => `Entered already, and given the file's roster. Their links go on working: ${names}`,
      unchanged: (names) => `Entered already, just as the file has them: ${names}`,
      withdrawn: (names) => `Withdrawn, and left so: ${names}`,
    },
    stopped: (names) =>
      `These may not have been stored: ${names}. Read the file again: no team is entered twice.`,
    nameInUse:
      "This team is entered already, or one of its names is too like another's. Check the list, or change the name.",
    notEntered: "These were not entered. Any others were.",
    withdraw: "Withdraw",
    withdrawing: (name) => `Withdraw ${name}`,
    withdrawWarning:
      "It keeps its results, and is left out of all later rounds. A match that it leaves unfinished still needs a result.",
    pair: (n) => `Pair round ${n}`,
    pairWarning: (n) =>
      `${n === 1 ? "1 team is" : `${n} teams are`} in it, and its matches are created at once. A pairing is for good: a later ruling changes only the table.`,
    disputedMeanwhile:
      "A result has been disputed since this opened, so nothing was done. Have it ruled on, or tick the box.",
    lookAgain: "The tournament changed while this was open, so nothing was done. Check it, and press again.",
    pairedAlready: (n) => `Round ${n} has been paired already, so nothing was done.`,
    closedAlready: "The tournament has been closed already, so nothing was done.",
    manage: "Manage",
    publicTableDiffers: (n) =>
      `This is the full table. The public one leaves out ${n === 1 ? "1 private match" : `${n} private matches`}.`,
    despiteDisputes: "Go by the disputed results as they stand",
    pairNow: "Pair",
    close: "Close the tournament",
    closeWarning: (n) =>
      `Round ${n} becomes the last, for good. Its matches go on, and the table is final when their results are in.`,
    closeNow: (n) => `End with round ${n}`,
    attach: "Attach a match",
    aboutAttaching: "A match that was played on paper, or elsewhere, counts in place of this pairing's own.",
    nothingToAttach:
      "There is no match of this scenario outside a tournament. Import one and adopt it first.",
    countedBefore: (title) => `${title} · counted before`,
    becomesPrivate: "This match is public. It becomes private, as the tournament is.",
    staysPrivate: "This match stays private, so the public standings will leave out this pairing.",
    match: "Match",
    whoWasRed: "The team that played red in it",
    attachNow: "Attach",
  },
  ja: {
    teams: "チーム",
    rounds: "組み合わせ",
    add: "追加",
    aboutReferees: "これ以降に組まれるすべての試合を担当します。",
    noLinksYet: "参加リンクは、大会を引き継ぐと発行されます。",
    unitCount: (n) => `ユニット${n}体`,
    enterTeam: "チームを登録",
    enter: "登録",
    teamName: "チーム名",
    aboutPlayers: "1人のチームは、プレイヤーを追加せずユニットだけ登録できます。",
    changeRoster: "編成を変更",
    aboutChanges: "組み合わせ済みの試合は、元の編成のままです。",
    save: "保存",
    enterAll: (n) => `${n}チームを登録`,
    fates: {
      entered: (names) => `新規：${names}`,
      changed: (names) => `登録済み（編成をファイルの内容に変更します。リンクはそのまま使えます）：${names}`,
      unchanged: (names) => `登録済み（変更なし）：${names}`,
      withdrawn: (names) => `棄権済み（変更なし）：${names}`,
    },
    stopped: (names) =>
      `次のチームは保存されていない可能性があります：${names}。もう一度ファイルを読み込んでください。二重には登録されません。`,
    nameInUse:
      "このチームは登録済みか、ほかと紛らわしい名前があります。一覧を確かめるか、名前を変えてください。",
    notEntered: "次のチームは登録できませんでした。それ以外は登録済みです。",
    withdraw: "棄権",
    withdrawing: (name) => `${name}を棄権にする`,
    withdrawWarning:
      "これまでの結果は残り、以降の組み合わせから外れます。途中の試合には、別途結果が必要です。",
    pair: (n) => `${n}回戦を組む`,
    pairWarning: (n) =>
      `対象は${n}チームで、試合がすぐに作成されます。組み合わせはやり直せません。あとの裁定で変わるのは順位表だけです。`,
    disputedMeanwhile:
      "この画面を開いたあとで結果に異議が出たため、何も実行していません。裁定を待つか、チェックを入れてください。",
    lookAgain:
      "この画面を開いている間に大会が更新されたため、実行していません。内容を確かめて、もう一度押してください。",
    pairedAlready: (n) => `${n}回戦はすでに組まれているため、実行していません。`,
    closedAlready: "大会はすでに締め切られているため、実行していません。",
    manage: "管理",
    publicTableDiffers: (n) => `これは全試合の順位表です。公開の順位表には、非公開の${n}試合が含まれません。`,
    despiteDisputes: "異議のある結果も、現状のまま使う",
    pairNow: "組み合わせる",
    close: "大会を締め切る",
    closeWarning: (n) =>
      `${n}回戦を最終回戦にします。取り消せません。進行中の試合は続き、結果が出そろうと順位が確定します。`,
    closeNow: (n) => `${n}回戦で終える`,
    attach: "試合を差し替え",
    aboutAttaching: "紙やほかの場所で記録した試合を、この組み合わせの結果として使います。",
    nothingToAttach: "大会に属さない同じシナリオの試合がありません。先に取り込んで、引き継いでください。",
    countedBefore: (title) => `${title}（差し替え前の試合）`,
    becomesPrivate: "この試合は公開中ですが、大会に合わせて非公開になります。",
    staysPrivate: "この試合は非公開のままなので、この組み合わせは公開の順位表に含まれません。",
    match: "試合",
    whoWasRed: "その試合で赤軍だったチーム",
    attachNow: "差し替える",
  },
});
