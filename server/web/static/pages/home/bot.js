// The demo's invitation to play the bot: one click to open it, and one to choose a scenario.

import { deviceKey } from "../../declare/device.js";
import { openDialog, problemNotice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { inLanguage } from "../../lib/language.js";
import { thisTab } from "../../lib/storage.js";
import terms from "../../lib/terms.js";
import { withToken } from "../../lib/tokens.js";

const t = inLanguage({
  en: {
    play: "Play the bot",
    joint: "Joint dice: this browser adds a secret share to every roll",
    about: {
      "hex-skirmish": "A few machines on a hex field. The quickest to learn.",
      "doll-carrier-battle": "Dolls at sea, with one die a shot. Sink the other carrier.",
      "carrier-battle": "The whole game: two carriers, and machines with armour part by part.",
    },
  },
  ja: {
    play: "ボットと試合する",
    joint: "共同ダイス：判定のたびに、このブラウザーが秘密のシェアを加えます",
    about: {
      "hex-skirmish": "ヘクス上で数機が戦います。初めての方に。",
      "doll-carrier-battle": "ドールの海戦。ダイス1個で撃ち合い、相手の空母を沈めます。",
      "carrier-battle": "2隻の空母と、部位ごとに装甲を持つ機体で戦う本格ルール。",
    },
  },
});

/** Resolves to a button, or to null if the server isn't a demo. */
export async function playTheBot(api) {
  const { running } = await api.get("/demo");
  return running ? h("button.primary", { onclick: () => offerScenarios(api) }, icon("play"), t.play) : null;
}

function offerScenarios(api) {
  const trouble = h("div");
  const joint = h("input", { type: "checkbox" });
  const dice = h("label.check.small", { hidden: true }, joint, t.joint);
  // Joint dice need a browser that can sign.
  deviceKey().then((key) => dice.toggleAttribute("hidden", !key));
  async function challenge(scenario) {
    choices.disabled = true;
    fill(trouble);
    try {
      const { id, token, referee } = await api.write("/demo/matches", {
        scenario,
        dice: joint.checked ? "joint" : "server",
      });
      thisTab.set(`sparring:${id}`, { referee });
      location.assign(withToken(`/matches/${id}/play`, token));
      dialog.close();
    } catch (problem) {
      fill(trouble, problemNotice(problem));
      choices.disabled = false;
    }
  }
  const choice = ([scenario, about]) =>
    h(
      "button",
      { onclick: () => challenge(scenario) },
      h("b", terms.scenario[scenario]),
      h("span.muted", about),
    );
  const choices = h("fieldset.scenarios", Object.entries(t.about).map(choice));
  const dialog = openDialog(t.play, choices, dice, trouble);
}
