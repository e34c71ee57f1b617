// Where things are in a page of 1280 x 720. A canvas has no labels to find them by.

export const TITLE = { play: [452, 256], records: [315, 560], settings: [490, 560], open: [628, 560] };
export const GAME = { menu: [40, 17], copyLink: [1235, 135] };
export const TABS = { weights: [718, 452], more: [780, 452], position: [892, 452], lab: [960, 452] };
export const WEIGHTS = { firstSlider: [950, 532], name: [1000, 505], load: [1148, 505], save: [1200, 505] };
export const LAB = {
  standardBoard: [760, 339],
  compare: [622, 366],
  diagnose: [958, 366],
  tune: [1025, 366],
  cancel: [1085, 366],
  csv: [1090, 394],
  // Below the line that names a saved file.
  firstSuggestion: [625, 524],
};
export const SETTINGS = { chinese: [418, 424] };
export const RECORDS = { review: [1001, 208], download: [1051, 208], backup: [780, 580], restore: [920, 580] };
export const WARNING = { lastGame: [955, 660] };

export const POSITION_TAB = { copyText: [825, 533] };

export const PHONE = {
  size: { width: 390, height: 720 },
  watch: [190, 342],
  secondRow: [250, 514],
  copyLink: [346, 393],
};
