/** A friendly name for a visitor who has typed none. */

import { language } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";

// Food, since a seat's face is an animal already. Each French adjective suits both genders.
const PARTS = {
  en: [
    "Brave Jolly Lucky Sunny Witty Zesty Cosmic Mighty Snappy Breezy Merry Nimble",
    "Kiwi Mango Waffle Muffin Olive Pretzel Noodle Bagel Cookie Radish Papaya Toffee",
  ],
  fr: [
    "Kiwi Mangue Gaufre Crêpe Olive Radis Nougat Litchi Biscuit Praline Citron Papaye",
    "Agile Zen Chic Drôle Cool Sage Rapide Magique Épique Tonique Sympa Habile",
  ],
};

/** @param {string} list */
function anyOf(list) {
  const words = list.split(" ");
  return words[Math.floor(Math.random() * words.length)];
}

export function makeUpAnother() {
  const last = recall(`made-up:${language}`);
  let name;
  do name = PARTS[language].map(anyOf).join(" ");
  while (name === last);
  remember(`made-up:${language}`, name);
  return name;
}

/** It stays the same from one visit to the next. */
export const madeUpName = () => recall(`made-up:${language}`) ?? makeUpAnother();
