import { inLanguage } from "../lib/language.js";

export default inLanguage({
  en: {
    player: "Player",
    team: "Team",
    headReferee: "Head referee",
    signaturesRequired: "signatures required",
    cannotSign: (address) =>
      `Nobody could play: the join links lead to ${address}, and over plain HTTP a page can't sign. Joint dice and required signatures need the server to be behind HTTPS.`,
    markedInTheRecord:
      "Entries made with a reissued link are marked in the record, with who issued it and when.",
    issuedUnseen: (name) =>
      `The link of ${name} has been replaced, but the new one can't be shown yet. Check the connection, and reload the page.`,
    reissueMissing: (n) => `Reissue the ${n} that this browser lacks`,
    joinLink: "Join link",
    about:
      "Only the browser that issued a link has it, and may delete it after a week unused. Save or print the links, or reissue a lost one.",
    saveLinks: "Save the links",
    saveOwnLink: "Save my link",
    loadLinks: "Load saved links",
    keepFileSecret: "Keep this file to yourself: whoever has a link acts in its owner's name.",
    notALinkFile: "That isn't a file of join links. Choose the one that “Save the links” made.",
    loadedLinks: (n) => (n === 1 ? "1 link was loaded." : `${n} links were loaded.`),
    passedOver: (n) =>
      `${n} in the file ${n === 1 ? "is" : "are"} no longer in use, or for another match or tournament.`,
    thisComputerOnly:
      "These links work only on this computer. For phones, start the server with “flattop serve --venue”.",
    print: (n) => (n === 1 ? "Print 1 slip" : `Print ${n} slips`),
    show: "Show link",
    notHere: "Link not in this browser",
    reissue: "Reissue",
    reissueFor: (name) => `A new link for ${name}`,
    reissueWarning: "Any link that they have now will stop working.",
    inMatchesToo: "That includes any link for a single match, theirs or one of their players'.",
    revoke: "Revoke",
    revoked: "Revoked here",
    revokeFor: (name) => `Revoke the link of ${name}`,
    revokeWarning: "Their link stops working, and they have none until you reissue it.",
    besideTheTournament:
      "Teams and referees join with their links to the tournament. A link from here is an extra one, for this match only.",
    onlyThisMatch:
      "Only a link that was issued for this match stops working. A link to the tournament still works here: the organiser can end it on the tournament's page.",
    codeFor: (name) => `The QR code for ${name}`,
    scan: "Scan this to join. Keep it to yourself: whoever has it acts in your name.",
    copy: "Copy the link",
    open: "Open it here",
    seats: "Your seats",
    backToSeat: "Back to your seat",
    forget: "Forget",
    forgetSeat: (name) => `Forget the seat of ${name}`,
    forgetWarning:
      "Every tab of this browser forgets the link. It still works, so scan or open it to come back.",
  },
  ja: {
    player: "プレイヤー",
    team: "チーム",
    headReferee: "主審",
    signaturesRequired: "署名必須",
    cannotSign: (address) =>
      `このままでは誰もプレイできません。参加リンクの行き先は ${address} ですが、HTTPのページは署名できません。共同ダイスと署名必須の試合には、HTTPSが必要です。`,
    markedInTheRecord: "再発行したリンクからの入力には、発行者と発行日時が記録に残ります。",
    issuedUnseen: (name) =>
      `${name}のリンクは再発行されましたが、まだ表示できません。接続を確認して、ページを再読み込みしてください。`,
    reissueMissing: (n) => `このブラウザーにない${n}件を再発行`,
    joinLink: "参加リンク",
    about:
      "リンクは発行したブラウザーだけが保管し、1週間使わないと消えることがあります。保存か印刷をしてください。なくした場合は再発行できます。",
    saveLinks: "リンクを保存",
    saveOwnLink: "自分のリンクを保存",
    loadLinks: "保存したリンクを読み込む",
    keepFileSecret: "リンクがあれば本人の名前で操作できるので、このファイルはほかの人に渡さないでください。",
    notALinkFile: "参加リンクのファイルではありません。「リンクを保存」で作ったファイルを選んでください。",
    loadedLinks: (n) => `リンクを${n}件読み込みました。`,
    passedOver: (n) => `ファイルのうち${n}件は、すでに無効か、別の試合や大会のものです。`,
    thisComputerOnly:
      "このリンクはこのパソコンでしか開けません。スマートフォンから使うには「flattop serve --venue」で起動してください。",
    print: (n) => `参加票を印刷（${n}枚）`,
    show: "リンクを表示",
    notHere: "このブラウザーにリンクなし",
    reissue: "再発行",
    reissueFor: (name) => `${name}のリンクを再発行`,
    reissueWarning: "いま使っているリンクは無効になります。",
    inMatchesToo: "本人やチームのプレイヤーに発行した、試合ごとのリンクも無効になります。",
    revoke: "無効にする",
    revoked: "ここで無効化済み",
    revokeFor: (name) => `${name}のリンクを無効にする`,
    revokeWarning: "リンクは使えなくなり、再発行するまで参加できません。",
    besideTheTournament:
      "チームと審判は、大会のリンクで参加します。ここで発行するのは、この試合だけで使える追加のリンクです。",
    onlyThisMatch:
      "無効になるのは、この試合用に発行したリンクだけです。大会のリンクは引き続き使えます。止めるには、主催者が大会のページで操作してください。",
    codeFor: (name) => `${name}のQRコード`,
    scan: "読み取って参加してください。あなたの名前で操作できるので、ほかの人には見せないでください。",
    copy: "リンクをコピー",
    open: "ここで開く",
    seats: "参加中の席",
    backToSeat: "自分の席に戻る",
    forget: "記憶を消す",
    forgetSeat: (name) => `${name}の席の記憶を消す`,
    forgetWarning:
      "このブラウザーのすべてのタブからリンクを消します。リンク自体は有効なので、もう一度開けば戻れます。",
  },
});
