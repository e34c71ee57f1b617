// What the page says while the game cannot speak for itself.

const english = {
  tagline: "A falling-block game whose AI shows its reasoning.",
  loading: "Loading…",
  starting: "Starting…",
  noWebGl:
    "This game needs WebGL 2, which this browser does not offer. Switch on hardware acceleration in its settings, or try another browser.",
  tooOld: "This browser is too old for the game, which needs WebAssembly with SIMD. Please update it.",
  notLoaded: "The game could not be downloaded. Check the connection, and reload the page.",
  stopped: "The game has stopped. Reload the page to go on; your saved games are kept.",
};

const chinese = {
  tagline: "一款会展示 AI 推理过程的方块游戏。",
  loading: "正在加载…",
  starting: "正在启动…",
  noWebGl: "本游戏需要 WebGL 2，但此浏览器不支持。请在设置中开启硬件加速，或换一个浏览器。",
  tooOld: "此浏览器版本过旧：本游戏需要支持 SIMD 的 WebAssembly。请更新浏览器。",
  notLoaded: "游戏下载失败。请检查网络连接，然后刷新页面。",
  stopped: "游戏已停止。请刷新页面继续；已保存的对局不会丢失。",
};

export const words = navigator.language.startsWith("zh") ? chinese : english;
