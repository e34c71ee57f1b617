// The canvas gets its size in device pixels from the browser. When Chromium stands in for a phone,
// that size ignores the phone's density, and the picture would be blurred and the touches misplaced.

export function followEmulatedDensity() {
  const name = "devicePixelContentBoxSize";
  const original = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, name)?.get;
  if (!original) return;
  Object.defineProperty(ResizeObserverEntry.prototype, name, {
    get() {
      const told = original.call(this);
      const { width, height } = this.contentRect;
      const [inlineSize, blockSize] = [width, height].map((size) => Math.round(size * devicePixelRatio));
      return Math.abs(told[0].inlineSize - inlineSize) <= 1 ? told : [{ inlineSize, blockSize }];
    },
  });
}
