// @ts-check
// `findings` and `unreadable` are by code. `telling.js` turns ids into names before it calls them.

/** @type {(count: number, one: string, many?: string) => string} */
const some = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
/** @param {number} count */
const entries = (count) => some(count, "entry", "entries");
/** @param {{ count: number, seqs: string }} finding */
const at = ({ count, seqs }) => `${count === 1 ? "event" : "events"} ${seqs}`;

/** @type {Record<string, (finding: any) => string>} */
const findings = {
  chain_holds: (f) =>
    `All ${some(f.count, "event")} are linked in order, each sealing the ones before it. Somebody could still have rewritten the whole chain: only a signature or a receipt rules that out.`,
  wrong_seq: (f) =>
    `Event ${f.seq} is missing or out of place: the line that stands there is numbered ${f.stated}.`,
  wrong_hash: (f) => `Event ${f.seq} was changed after it was written: it no longer fits its seal.`,
  bad_time: (f) => `Event ${f.seq} has a time that is impossible, or earlier than the event before it.`,
  malformed: (f) =>
    `Event ${f.seq} lacks something that its kind of event must have, or has it in the wrong form.`,

  real_dice: () => "Real dice were rolled and typed in. Nothing can check them.",
  nothing_rolled: () => "No die has been rolled.",
  server_dice: (f) =>
    `${some(f.count, "die", "dice")} came from a secret that the server sealed before play, so none was changed. The host could have known them in advance.`,
  seed_not_revealed: (f) =>
    `${some(f.count, "die", "dice")} can't be checked, as the server's secret for them isn't in the record. It is revealed when a match ends, and stays behind when one moves to another server.`,
  dice_kept: (f) =>
    `A ruling entered ${some(f.count, "roll")} again with the same faces. Only the audit of the rules compares those with the first.`,
  joint_dice: (f) =>
    `${some(f.count, "die", "dice")} came from the server's secret and a share from each captain, all sealed before the declaration. If the captains' keys are their own, nobody could foresee a roll unless all three worked together.`,
  second_chance: (f) =>
    `A second chance: the roll for event ${f.declared} was given up at event ${f.seq}, so the declaration could be made again on new dice. The record says that ${f.sides} had not answered.`,
  roll_rewound: (f) =>
    `A second chance: at event ${f.seq}, ${f.by} went back to before a roll whose result had been seen.`,
  captain_changed: (f) =>
    `From event ${f.seq}, ${f.side}'s shares came from ${f.author} (id ${f.id}), and no longer from ${f.former}. Make sure that this is really somebody on that side, or the host could have foreseen the rolls.`,
  roll_may_be_lost: (f) =>
    `At event ${f.seq} the match was restored from a backup, or moved to another server. A roll may have been lost just before: the captains' receipts would show it.`,
  roll_waits: (f) => `The roll for event ${f.seq} is still waiting for ${f.sides}.`,
  wrong_die: (f) => `A die in event ${f.seq} shows ${f.face}, but what was sealed gives ${f.due}.`,
  wrong_seed: (f) => `The secret revealed at event ${f.seq} is not the one that the server sealed.`,
  seed_used_again: (f) => `At event ${f.seq} the server sealed a secret that it had used before.`,
  seed_withheld: (f) => `At event ${f.seq} the server sealed a new secret without revealing the old one.`,
  wrong_share: (f) => `The share that ${f.side} gave at event ${f.seq} is not the one that it sealed.`,
  not_the_captain: (f) => `Event ${f.seq} holds a share for ${f.side} that didn't come from its captain.`,
  not_as_declared: (f) => `Event ${f.seq} doesn't repeat what the player put in for the dice.`,
  roll_unsealed: (f) => `Event ${f.seq} is for a roll that the server and both sides had not put in for.`,
  roll_withheld: (f) => `Both shares were in, but the roll that was due at event ${f.seq} isn't there.`,
  wrong_side_blamed: (f) => `Event ${f.seq} misstates who had not answered a roll.`,
  dice_out_of_order: (f) => `Event ${f.seq} comes at a moment when the steps of a roll don't allow it.`,

  nothing_signed: () => "No entry is signed, so who made each one is only the server's word.",
  signer_confirmed: (f) =>
    `Everything in the name of ${f.author} (${entries(f.count)}) was signed with a key that you gave for them.`,
  key_unconfirmed: (f) =>
    `${f.author}: one device signed ${entries(f.count)}, with the key ${f.fingerprint}. Whose device that is, the record can't prove. Ask them to read out their key's fingerprint.`,
  entries_unsigned: (f) =>
    `${f.author}: no signature on ${entries(f.count)}. There, the name is only the server's word.`,
  other_devices: (f) => `${f.author}: ${entries(f.count)} didn't come from their usual device (${at(f)}).`,
  this_device: (f) => `This device signed ${entries(f.count)} in the name of ${f.author}.`,
  earlier_device: (f) =>
    `${f.author}: an earlier device signed ${entries(f.count)}, before this one was accepted. This one can't vouch for that.`,
  not_this_device: (f) =>
    `This device didn't make ${entries(f.count)} in the name of ${f.author} (${at(f)}). That is in order if they used another device. If not, tell a referee.`,
  later_link: (f) =>
    `${f.author}: ${entries(f.count)} came by a later link, which ${f.issued_by} issued on ${f.issued_at} (${at(f)}).`,
  key_shared: (f) =>
    `One device, with the key ${f.fingerprint}, signed for both ${f.former} and ${f.author}.`,
  key_replaced: (f) =>
    `At event ${f.seq}, ${f.by} accepted a new key for ${f.author}: ${f.fingerprint}. That it is theirs rests on that word.`,
  not_their_key: (f) =>
    `Event ${f.seq} is in the name of ${f.author}, but no key that you gave for them signed it. If they used more than one device, give the key of each.`,
  entry_forged: (f) =>
    `Event ${f.seq} is in the name of ${f.author}, but its signature is false, or is for another history.`,
  body_differs: (f) => `Event ${f.seq} doesn't say what ${f.author} signed.`,
  entry_stale: (f) =>
    `Event ${f.seq} uses a signature that ${f.author} made earlier. It was held back, or used twice.`,
  own_key_needed: (f) =>
    `This match requires signatures, but event ${f.seq} wasn't signed with the key of ${f.author}.`,
  wrong_mark: (f) => `At event ${f.seq}, the record's note of who signed an entry is false or missing.`,
  wrong_author: (f) => `Event ${f.seq} names an author who can't have made it.`,
  key_not_ruled: (f) => `Event ${f.seq} gives ${f.author} a new key that no ruling accepted.`,

  signed_by_key: () => "The server whose key you gave signed this very record.",
  signed_by_host: (f) =>
    `The server that sent you this page signed this very record, with the key ${f.fingerprint}.`,
  signed_alike: () => "The server that issued your latest receipt signed this very record.",
  signer_unknown: (f) =>
    `The record is signed with the key ${f.fingerprint}, but anybody can make a key. Give the server's key or a receipt to learn whether it is the server's.`,
  receipts_hold: (f) =>
    `The record agrees with your ${some(f.count, "receipt")}: nothing up to event ${f.through} has been rewritten since. Receipts say nothing of what came later.`,
  no_receipts: () =>
    "With no player's receipt, nothing shows that the server didn't rewrite the record and sign it again.",
  not_witnessed: (f) =>
    `The server that signed took the record over from elsewhere, and didn't witness events 1 to ${f.through}.`,
  unsigned: () => "No server signed this record, so anybody could have written it.",
  signature_missing: () => "You gave a key or a receipt, but no server signed this record.",
  other_key: (f) =>
    `The record is signed with the key ${f.fingerprint}, which is not the one that you gave or that your receipts have. If the match has moved to another server, give that one's key.`,
  receipt_forged: (f) => `The signature on the receipt for event ${f.through} is false.`,
  other_match: () => "The signature at the end of the record belongs to another record.",
  beyond_the_signature: (f) =>
    `The server's signature stops short of event ${f.seq}. The rest was added afterwards.`,
  cut_short: (f) =>
    `The record stops before event ${f.seq}, but the server signed for it as far as event ${f.through}. It was cut short, or is an earlier export.`,
  rewritten: (f) =>
    `The server signed a receipt for another history. Something at or before event ${f.seq} has been rewritten since, or lost when a backup was restored.`,

  pictures_hold: (f) => `The archive has ${some(f.count, "picture")}, just as attached to the record.`,
  picture_changed: (f) => `The picture whose name starts with ${f.picture} is not the one that was attached.`,
  picture_unnamed: (f) => `The picture whose name starts with ${f.picture} was never attached to this match.`,

  rules_unchecked: () =>
    "The browser doesn't know the rules, so it hasn't checked that each move was legal, or that each outcome follows from its dice.",
  pairings_unchecked: () =>
    "The browser hasn't checked that the pairings and standings follow from the matches.",
  finished: (f) =>
    `The record gives a result (${f.winner}), and no dispute is open. A later ruling would not be in it.`,
  unfinished: () => "The record has no result. The match may have gone on since.",
  disputes_open: (f) => `The record leaves ${some(f.count, "dispute")} open, so its result may change.`,
};

/** @type {Record<string, (details: any) => string>} */
const unreadable = {
  not_a_file: () => "It couldn't be opened. If it is a folder, zip it, or choose the files in it.",
  empty: () => "It is empty.",
  check_stopped: () => "The browser could not finish checking it. Use the command flattop verify.",
  too_large: (d) => `It is larger than ${d.most} MiB. The command flattop verify takes larger files.`,
  not_text: () =>
    "It is neither a zip, nor text in UTF-8 or in UTF-16 with a byte order mark. Use the file as it was exported.",
  not_a_record: () => "It is not a record, an archive or receipts. Export the match as .jsonl, and use that.",
  not_a_receipt: () => "A receipt in it is incomplete or damaged.",
  not_json: (d) =>
    `Line ${d.line} is damaged or cut off. A record has one whole event, in JSON, on each line.`,
  long_line: (d) => `Line ${d.line} is far longer than any event.`,
  bad_key: (d) =>
    `Line ${d.line} names a field twice, or not in ASCII, so two readers could take it differently.`,
  bad_number: (d) => `Line ${d.line} has a number that isn't whole, or is too large to be read exactly.`,
  not_an_event: (d) => `Line ${d.line} is not an event of a record.`,
  no_beginning: () => "It doesn't begin with the creation of a match or a tournament.",
  unknown_format: () => "It is in a format that this checker doesn't know. A newer Flattop may.",
  unknown_event: (d) =>
    `Line ${d.line} has a kind of event that this checker doesn't know. A newer Flattop may.`,
  zip_damaged: () => "The zip is damaged or incomplete.",
  zip_bomb: () => "The zip would unpack to far more than any records do.",
  zip_too_many: (d) => `The zip has more than ${some(d.most, "file")}.`,
  zip_packing: () => "The zip has a password, or an unusual kind of compression.",
  zip_empty: () => "The zip has no .jsonl record in it.",
  zip_stranger: (d) => `The zip holds ${d.member}, which is no part of an archive.`,
  zip_twice: (d) => `The zip holds the same record twice, the second time as ${d.member}.`,
};

export default {
  findings,
  unreadable,
  aspects: {
    chain: "Order of events",
    dice: "Dice",
    authors: "Who made the entries",
    signature: "The server's signature",
    pictures: "Pictures",
    rules: "Rules",
    completeness: "Result",
  },
  statuses: {
    failed: "What failed",
    warning: "What needs a look",
    proved: "What is proved",
    unproved: "What isn't proved",
    noted: "Also in the record",
  },
  otherRecord: "The server sent something other than the record of this match.",
  referee: "the referee",
  organiser: "the organiser",
  and: " and ",
};
