// @ts-check

import { inLanguage } from "../lib/language.js";

/** @type {Record<string, Record<string, string | Record<string, string> | ((...values: any[]) => string)>>} */
const strings = {
  en: {
    betweenSentences: " ",
    standing: { unsigned: "Unsigned", unused: "Signed", own: "Signed", other: "Second device" },
    yourKey: "Your key",
    about: {
      unsigned: "What you enter here is unsigned, so the record has only the server's word that it was you.",
      unused:
        "This browser signs what you enter. Your first declaration or ruling will make its key yours in this match.",
      own: "This browser signs what you enter, and the record has its key as yours.",
      other: "This browser signs what you enter, but the record has another device's key as yours.",
    },
    cannotSign:
      "This browser can't sign here. That takes an https:// address or localhost, and a recent browser that may store data.",
    marked: "So what you enter here is marked as coming from elsewhere. ",
    recordedKey: "The fingerprint of your key on record: ",
    thisKey: "Its fingerprint, to compare aloud: ",
    aboutFlag:
      "Give this to whoever checks the record with flattop verify. The check then fails if anything in your name wasn't signed here.",
    copyFlag: "Copy",
    signatureNeeded: "This match takes only signed entries, so you can watch and dispute here, but no more.",
    otherDevice: "This match takes your entries only from another device.",
    readAloud: "To use this one, ask the referee, and read them this fingerprint: ",
    readToColleague:
      "To use this one, ask another referee or the organiser, and read them this fingerprint: ",
    askToAccept: "Ask to use this device",
    pleaseAccept: (digits) =>
      `Please accept the key of the device that I am using now. Its fingerprint is ${digits}.`,
    asked: "Your request is with the referee.",
    brokenChain: (seq) =>
      `The server's record doesn't add up at event ${seq}, so this page won't sign it. Reload, and call the referee if this stays.`,

    inYourName: (count) =>
      `${count === 1 ? "An entry" : `${count} entries`} in your name didn't come from this browser.`,
    latest: (seq, count) => `${count === 1 ? "Event" : "The latest is event"} ${seq}: `,
    unsignedStray: "It is unsigned.",
    signedStray: (digits) => `It was signed with the key ${digits}.`,
    forged: "It names this browser's key, but its signature is false, or has been used before.",
    notMine: "That wasn't me",
    myOtherDevice: "It's my other device",
    trustKey: (digits) =>
      `In this match, this browser will no longer warn you of entries signed with the key ${digits}. Check that your other device shows those digits.`,
    trustUnsigned:
      "In this match, this browser will no longer warn you of unsigned entries in your name, whoever makes them.",
    stopWarning: "Stop warning me",
    noted: "Noted",

    noShareGiven: "This page hasn't given your share of the dice.",
    falseReceipt:
      "The server's receipt is false, or doesn't fit the events that it sent. Reload, and call the referee if this stays.",
    cannotKeep: "This browser can't store a share. Make room on the device, and try again.",
    shareLost: "Your share of the dice isn't on this device.",
    aboutLostShare:
      "No roll can be made without it. The referee can renew the dice, and both captains then get ready again.",
    askToRenew: "Ask the referee to renew the dice",
    pleaseRenew: "My share of the joint dice is lost. Please renew the dice.",
    askedToRenew: "You have asked the referee to renew the dice.",
    twoHistories:
      "The server has shown two histories of this match, so this device has stopped giving shares.",
    historyGone: (given, now) =>
      `You gave a share against its receipt for event ${given}. Its record now runs to event ${now}, and lacks what that receipt vouches for.`,
    askedTwice: (given, now) =>
      `You gave a share at event ${given}. At event ${now} it asks for the same share for another roll, which it could then foresee.`,
    restoredAt: (seq) =>
      `The record says, at event ${seq}, that the match was restored or moved. That can lose a roll honestly, but the host may have seen that roll first.`,
    noRestore: "The record tells of no restore that would explain this.",
    saveProof: "Download the proof",
    callReferee: "Call the referee",
    goOn: "Go on with a fresh share",
    aboutGoingOn:
      "This device will accept the record as it is now, and will never use the old share again. The proof stays among your receipts, and the record will fail any check against them.",
  },
  ja: {
    betweenSentences: "",
    standing: { unsigned: "署名なし", unused: "署名あり", own: "署名あり", other: "別の端末" },
    yourKey: "あなたの鍵",
    about: {
      unsigned:
        "ここでの入力には署名が付きません。本人の入力かどうかは、サーバーの申告だけが根拠になります。",
      unused:
        "このブラウザーは入力に署名します。最初の宣言か裁定で、この鍵がこの試合でのあなたの鍵になります。",
      own: "このブラウザーは入力に署名します。この鍵が、あなたの鍵として記録されています。",
      other: "このブラウザーは入力に署名しますが、あなたの鍵として記録されているのは別の端末の鍵です。",
    },
    cannotSign:
      "このブラウザーはここでは署名できません。https:// のアドレスか localhost と、データを保存できる新しいブラウザーが必要です。",
    marked: "そのため、ここでの入力には別の端末からという印が付きます。",
    recordedKey: "記録されている鍵のフィンガープリント：",
    thisKey: "読み上げて照合するためのフィンガープリント：",
    aboutFlag:
      "flattop verify で記録を検証する人に渡してください。あなた名義の入力にここで署名されていないものがあれば、検証は失敗します。",
    copyFlag: "コピー",
    signatureNeeded:
      "この試合は署名付きの入力しか受け付けません。ここでは観戦と異議の申し立てだけができます。",
    otherDevice: "この試合は、あなたの入力を別の端末からしか受け付けません。",
    readAloud: "この端末を使うには、審判に申請し、次のフィンガープリントを読み上げてください：",
    readToColleague:
      "この端末を使うには、ほかの審判か主催者に申請し、次のフィンガープリントを読み上げてください：",
    askToAccept: "この端末の使用を申請",
    pleaseAccept: (digits) =>
      `いま使っている端末の鍵を承認してください。フィンガープリントは ${digits} です。`,
    asked: "審判に申請しました。",
    brokenChain: (seq) =>
      `サーバーの記録がイベント${seq}でつながらないため、署名しません。再読み込みしても直らなければ、審判を呼んでください。`,

    inYourName: (count) => `あなた名義の入力${count}件が、このブラウザー以外から行われました。`,
    latest: (seq, count) => `${count === 1 ? "" : "最新は"}イベント${seq}：`,
    unsignedStray: "署名はありません。",
    signedStray: (digits) => `鍵 ${digits} で署名されています。`,
    forged: "このブラウザーの鍵を名乗っていますが、署名が不正か、すでに使われたものです。",
    notMine: "自分の入力ではない",
    myOtherDevice: "自分の別の端末です",
    trustKey: (digits) =>
      `この試合では、鍵 ${digits} で署名された入力について警告しなくなります。別の端末に同じ数字が表示されることを確かめてください。`,
    trustUnsigned:
      "この試合では、あなた名義の署名のない入力について、だれが行ったものでも警告しなくなります。",
    stopWarning: "警告を止める",
    noted: "確認した",

    noShareGiven: "このページはダイスのシェアを提出していません。",
    falseReceipt:
      "サーバーの受領証が不正か、送られてきたイベントと合いません。再読み込みしても直らなければ、審判を呼んでください。",
    cannotKeep: "このブラウザーはシェアを保存できません。端末の空き容量を確保して、やり直してください。",
    shareLost: "あなたのダイスのシェアがこの端末にありません。",
    aboutLostShare:
      "シェアがないと判定できません。審判がダイスを更新すると、両軍の主将が準備をやり直せます。",
    askToRenew: "ダイスの更新を審判に申請",
    pleaseRenew: "共同ダイスのシェアを失いました。ダイスを更新してください。",
    askedToRenew: "ダイスの更新を審判に申請しました。",
    twoHistories: "サーバーがこの試合の履歴を2通り示したため、この端末はシェアの提出を止めました。",
    historyGone: (given, now) =>
      `イベント${given}の受領証と引き換えにシェアを提出しました。現在の記録はイベント${now}までありますが、その受領証が証明する内容を含んでいません。`,
    askedTwice: (given, now) =>
      `イベント${given}で提出したシェアを、サーバーがイベント${now}で別の判定のために求めています。応じると、出目を予測されるおそれがあります。`,
    restoredAt: (seq) =>
      `記録のイベント${seq}に、試合の復元または移管があります。そのために判定が失われることはありますが、主催者がその出目を先に見た可能性もあります。`,
    noRestore: "記録には、これを説明できる復元がありません。",
    saveProof: "証拠をダウンロード",
    callReferee: "審判を呼ぶ",
    goOn: "新しいシェアで続ける",
    aboutGoingOn:
      "この端末は現在の記録を受け入れ、古いシェアは二度と使いません。証拠は受領証として残り、それと照合すると記録の検証は失敗します。",
  },
};

export default inLanguage(strings);
