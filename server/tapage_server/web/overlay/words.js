/** The overlay's own sentences. */

import { translator } from "../common/language.js";

const en = {
  bench: "{count} on the bench",
  "bench.next": "Next game",
  "bench.later": "After {count} game|After {count} games",
  invited: "{count} invited",
  "queue.open": "The queue to play is open",
  "queue.waiting": "{number} waiting",
  "obs.absent": "Scenes aren’t switched: this page isn’t a browser source of OBS.",
  "obs.too_few":
    "Scenes aren’t switched: name two different ones or more, with lobby_scene, game_scene and result_scene.",
  "obs.permission":
    "Scenes aren’t switched: in this source’s properties, set Page permissions to Advanced access.",
  "obs.missing": "OBS has no scene named “{name}”. Its scenes are: {scenes}.",
  "obs.off_air": "This note is hidden while you stream or record.",
};

/** @type {typeof en} */
const fr = {
  bench: "{count} sur le banc",
  "bench.next": "Prochaine partie",
  "bench.later": "Après {count} partie|Après {count} parties",
  invited: "{count} invité·e|{count} invité·es",
  "queue.open": "La file pour jouer est ouverte",
  "queue.waiting": "{number} en attente",
  "obs.absent": "Les scènes ne changent pas : cette page n’est pas une source navigateur d’OBS.",
  "obs.too_few":
    "Les scènes ne changent pas : nommes-en au moins deux différentes, avec lobby_scene, game_scene et result_scene.",
  "obs.permission":
    "Les scènes ne changent pas : dans les propriétés de cette source, donne à la page l’accès avancé à OBS.",
  "obs.missing": "OBS n’a pas de scène nommée « {name} ». Ses scènes sont : {scenes}.",
  "obs.off_air": "Cette note est masquée pendant un direct ou un enregistrement.",
};

export const { t } = translator({ en, fr });
