// @ts-check

import { inLanguage } from "../../../lib/language.js";

/** @import { Words } from "../../../lib/words.js" */

/** @type {Words} */
const en = {
  current: "The current round",
  resultsIn: (n, all) => `${n} of ${all} ${all === 1 ? "result" : "results"} in`,
  outstanding: "Still to come",
  reportedBy: (team) => `Reported by ${team}`,
  manage: "Manage",
  publicTableDiffers: (n) =>
    `This is the full table. The public one leaves out ${n === 1 ? "1 private match" : `${n} private matches`}.`,

  openDesk: "Open the desk",
  whoIsAtTheDesk: "Referee at the desk",
  aboutTheDesk: "The slips are recorded in this referee's name.",
  noRefereeHere:
    "The desk is a referee's, and this browser holds no referee's link. You can add a referee for it, which ends nobody's link.",
  deskReferee: "Desk",
  orBorrowALink:
    "Like any other, they referee every match that is paired from now on. To use a referee whom you have already, open their link in this browser.",
  addAndOpenDesk: "Add and open the desk",

  pair: (n) => `Pair round ${n}`,
  beginCut: "Begin the top cut now",
  noCut: "A top cut needs a round before it.",
  publish: (n) => `Publish round ${n}`,
  lookAgain: "Check again",
  undo: "Undo",
  reset: "Start again",
  teamsInIt: (n) => `${n === 1 ? "1 team is" : `${n} teams are`} in it. Nobody sees it until you publish it.`,
  restored: "These tables are as you left them, and differ from the proposal.",
  hasTheBye: (team) => ` ${team} has the bye.`,
  sittingOut: (names) => ` Sitting out: ${names}.`,
  howToSwap: "To swap two teams or two tables, choose one and then the other.",
  howToSwapFixed: "Who meets whom is fixed. You can swap sides, or choose two tables to swap them.",
  byKeyboard: " The arrow keys move, and Enter chooses.",
  swapSides: (n) => `Swap sides at table ${n}`,
  points: (n) => `${n} ${n === 1 ? "pt" : "pts"}`,
  lastSides: "Its latest sides",
  rematch: "Rematch",
  warnings: {
    rounds_at_risk: () => "After this round, the rest may not be possible without a rematch or a second bye.",
    second_bye: (team) => `${team} has had a bye already.`,
    bye_after_forfeit: (team) => `${team} gets the bye, though it has won by forfeit.`,
    third_side_running: (team) => `${team} has the same side for the third time running.`,
    kept_apart: (one, other) => `${one} and ${other} meet, though they are kept apart.`,
    deadlines_start: () =>
      "This round's deadlines start at once, though earlier matches are still being played.",
  },
  onlyByHand:
    "No round avoids both a rematch and the teams that are kept apart. Arrange it here by hand, or let them meet, under Teams.",
  unfinished: "These tables have no result yet. A referee can enter a slip or a forfeit at the results desk.",
  disputedFirst: "These results are disputed. Have a referee settle them, or tick the box.",
  despiteDisputes: "Go by the disputed results as they stand",
  notChecked: (why) => `This change has not been checked yet. ${why}`,
  changedMeanwhile:
    "The tournament changed while this was open, and so has the round. Check it, and publish again.",
  changedUnderYours:
    "Something changed while this was open, so nothing was published. Your own tables are kept where they can be. Check them, and publish again.",
  notAsShown: (n) =>
    `Round ${n} is paired otherwise than was shown here. Check it, and take it back if need be.`,
  keepsMoving: "The tournament keeps changing, so nothing was done. Press again.",
  pairedAlready: (n) => `Round ${n} has been paired already, so nothing was done.`,
  takenBackAlready: (n) => `Round ${n} has been taken back meanwhile, so nothing was done.`,
  closedAlready: "The tournament has been closed already, so nothing was done.",

  takeBack: (first, last) =>
    first === last ? `Take back round ${last}` : `Take back rounds ${first} to ${last}`,
  takeBackNow: "Take back",
  aboutTakingBack: "The matches and slips stay on record, and count for nothing. You can then pair again.",
  nothingPlayed: "No table has any play or a slip yet.",
  wouldBeLost: (n) =>
    `${n === 1 ? "This table has" : `These ${n} tables have`} play or a slip, which would count for nothing.`,
  hasPlay: "Play",
  hasSlip: "Slip",
  morePlay: "More tables have play or a slip than when this opened. Check the list, and press again.",
  reason: "Reason",
  aboutReason: "It is shown with the tournament, for good.",

  yourDecision: "A changed result needs your decision",
  overturned: (team, instead, n) =>
    `${team} went on to round ${n}, but the results now give its place to ${instead}. Until you decide, nothing more is paired and the standings are provisional.`,
  uphold: (team) => `Let ${team} keep its place`,
  aboutUpholding: (team, instead) => `The bracket stays as it is: ${team} plays on, and ${instead} is out.`,
  upholdNow: "Uphold",

  close: "Close the tournament",
  closeWarning: (n) =>
    `Round ${n} becomes the last, for good. Its matches go on, and the table is final when their results are in.`,
  closeSkipsKnockout: "The knockout will not be played to its end.",
  closeNow: (n) => `End with round ${n}`,
};

/** @type {Words} */
const ja = {
  current: "現在の回戦",
  resultsIn: (n, all) => `${all}卓中${n}卓が終了`,
  outstanding: "結果待ち",
  reportedBy: (team) => `${team}が報告済み`,
  manage: "管理",
  publicTableDiffers: (n) => `これは全試合の順位表です。公開の順位表には、非公開の${n}試合が含まれません。`,

  openDesk: "受付を開く",
  whoIsAtTheDesk: "受付を担当する審判",
  aboutTheDesk: "結果票は、この審判の名前で記録されます。",
  noRefereeHere:
    "結果受付は審判の画面ですが、このブラウザーには審判のリンクがありません。受付用の審判を追加すれば、誰のリンクも無効になりません。",
  deskReferee: "受付",
  orBorrowALink:
    "追加した審判は、これ以降に組まれるすべての試合も担当します。いまいる審判が受付をするなら、その人のリンクをこのブラウザーで開いてください。",
  addAndOpenDesk: "追加して受付を開く",

  pair: (n) => `${n}回戦を組む`,
  beginCut: "決勝トーナメントに進む",
  noCut: "決勝トーナメントの前に、予選が1回戦以上必要です。",
  publish: (n) => `${n}回戦を発表`,
  lookAgain: "もう一度確認",
  undo: "元に戻す",
  reset: "リセット",
  teamsInIt: (n) => `対象は${n}チームです。発表するまで、ほかの人には見えません。`,
  restored: "前回の手動の変更が残っています。自動の案とは異なります。",
  hasTheBye: (team) => `${team}が不戦勝です。`,
  sittingOut: (names) => `欠場：${names}`,
  howToSwap: "チームや卓を2つ続けて選ぶと、入れ替わります。",
  howToSwapFixed: "対戦相手は決まっています。陣営の交替と、卓を2つ選んでの入れ替えができます。",
  byKeyboard: "矢印キーで移動し、Enterで選びます。",
  swapSides: (n) => `${n}番卓の陣営を交替`,
  points: (n) => `勝点${n}`,
  lastSides: "最近の陣営",
  rematch: "再戦",
  warnings: {
    rounds_at_risk: () => "この組み合わせでは、残りの回戦で再戦か2度目の不戦勝が必要になるおそれがあります。",
    second_bye: (team) => `${team}は2度目の不戦勝になります。`,
    bye_after_forfeit: (team) => `${team}は没収試合で勝っていますが、不戦勝になります。`,
    third_side_running: (team) => `${team}は3回続けて同じ陣営になります。`,
    kept_apart: (one, other) => `対戦回避を指定した${one}と${other}が対戦します。`,
    deadlines_start: () => "前の試合がまだ終わっていませんが、この回戦の期限はすぐに進み始めます。",
  },
  onlyByHand:
    "再戦を避け、対戦回避も守れる組み合わせがありません。ここで手動で組むか、「チーム」で指定を解除してください。",
  unfinished: "次の卓はまだ結果が出ていません。審判が結果受付で、結果票か没収試合を入力できます。",
  disputedFirst: "次の結果には異議があります。審判の裁定を待つか、チェックを入れてください。",
  despiteDisputes: "異議のある結果も、現状のまま使う",
  notChecked: (why) => `この変更はまだ確認できていません。${why}`,
  changedMeanwhile:
    "この画面を開いている間に大会が更新され、組み合わせが変わりました。確かめてから、もう一度発表してください。",
  changedUnderYours:
    "この画面を開いている間に状況が変わったため、発表していません。手動の変更はできる限り残しています。確かめてから、もう一度発表してください。",
  notAsShown: (n) => `${n}回戦は、この画面の案とは違う組み合わせです。確かめて、必要なら取り消してください。`,
  keepsMoving: "大会の更新が続いているため、実行していません。もう一度押してください。",
  pairedAlready: (n) => `${n}回戦はすでに組まれているため、実行していません。`,
  takenBackAlready: (n) => `${n}回戦はその間に取り消されたため、実行していません。`,
  closedAlready: "大会はすでに締め切られているため、実行していません。",

  takeBack: (first, last) => (first === last ? `${last}回戦を取り消す` : `${first}〜${last}回戦を取り消す`),
  takeBackNow: "取り消す",
  aboutTakingBack: "試合と結果票は記録に残りますが、集計されなくなります。そのあと、組み直せます。",
  nothingPlayed: "対戦の記録や結果票のある卓は、まだありません。",
  wouldBeLost: (n) => `次の${n}卓には対戦の記録か結果票があり、無効になります。`,
  hasPlay: "対戦の記録",
  hasSlip: "結果票",
  morePlay: "この画面を開いたあとで、該当する卓が増えました。一覧を確かめて、もう一度押してください。",
  reason: "理由",
  aboutReason: "大会の記録に残り、あとから消せません。",

  yourDecision: "結果が変わったため、主催者の判断が必要です",
  overturned: (team, instead, n) =>
    `${team}は${n}回戦に進みましたが、現在の結果では${instead}の勝ち上がりです。判断するまで次の回戦は組めず、順位は暫定のままです。`,
  uphold: (team) => `${team}の勝ち上がりを認める`,
  aboutUpholding: (team, instead) =>
    `トーナメント表はそのままです。${team}が勝ち上がり、${instead}は敗退します。`,
  upholdNow: "認める",

  close: "大会を締め切る",
  closeWarning: (n) =>
    `${n}回戦を最終回戦にします。取り消せません。進行中の試合は続き、結果が出そろうと順位が確定します。`,
  closeSkipsKnockout: "トーナメントは決勝まで行われません。",
  closeNow: (n) => `${n}回戦で終える`,
};

export default inLanguage({ en, ja });
