// Where things are in a page of 1280 x 720. A canvas has no labels to find them by.

export const TITLE = {
  play: [262, 209],
  watch: [478, 209],
  records: [262, 621],
  settings: [478, 621],
  open: [694, 621],
};
export const GAME = { menu: [40, 17], copyLink: [1235, 73], thirdRow: [760, 216] };
export const TABS = { weights: [718, 420], more: [780, 420], position: [892, 420], lab: [960, 420] };
export const WEIGHTS = { firstSlider: [950, 501], name: [1000, 474], load: [1148, 474], save: [1200, 474] };
export const LAB = { compare: [622, 302], tune: [966, 302], cancel: [1025, 302], csv: [1090, 330] };
export const SETTINGS = { chinese: [418, 424] };
export const RECORDS = { review: [1001, 208], download: [1051, 208], backup: [780, 590], restore: [920, 590] };
export const WARNING = { lastGame: [945, 686] };

export const POSITION_TAB = { copyText: [727, 501] };
