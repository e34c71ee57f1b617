// A browser keeps a page silent until the visitor has pressed something, and Bevy does not ask again.

export function allowSoundAtFirstGesture() {
  if (!globalThis.AudioContext) return;
  globalThis.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      const resume = () => this.state === "suspended" && this.resume();
      for (const kind of ["keydown", "pointerup"]) addEventListener(kind, resume, true);
    }
  };
}
