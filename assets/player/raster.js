// Thin lines and dots written straight into pixels, where a canvas call for each would be slow.

export class Raster {
  #image = null;
  /** Lines are drawn for `dash` pixels, then skipped until `period`. */
  dash = 1;
  period = 1;

  /** Start a picture the size of this canvas. Later coordinates are its own pixels. */
  clear({ width, height }, [red, green, blue]) {
    if (this.#image?.width !== width || this.#image.height !== height)
      this.#image = new ImageData(width, height);
    Object.assign(this, { width, height, bytes: this.#image.data });
    this.bytes.set([red, green, blue, 255]);
    const pixels = new Uint32Array(this.bytes.buffer);
    pixels.fill(pixels[0]);
  }

  copyTo(context) {
    context.putImageData(this.#image, 0, 0);
  }

  /** Use the colour that starts at this place in an array. */
  ink(colours, at) {
    this.red = colours[at];
    this.green = colours[at + 1];
    this.blue = colours[at + 2];
  }

  #blend(pixel, alpha) {
    const { bytes } = this;
    const at = 4 * pixel;
    bytes[at] += (this.red - bytes[at]) * alpha;
    bytes[at + 1] += (this.green - bytes[at + 1]) * alpha;
    bytes[at + 2] += (this.blue - bytes[at + 2]) * alpha;
  }

  line(x0, y0, x1, y1, alpha) {
    const { width, height } = this;
    if (Math.abs(x1 - x0) >= Math.abs(y1 - y0))
      this.#walk(x0, y0, x1, y1, width, height, 1, width, alpha);
    else this.#walk(y0, x0, y1, x1, height, width, width, 1, alpha);
  }

  /** Wu's line: one step at a time along the longer axis u, shared by two pixels across it. */
  #walk(u0, v0, u1, v1, length, breadth, along, across, alpha) {
    const { dash, period } = this;
    const slope = (v1 - v0) / (u1 - u0);
    const end = Math.min(Math.max(u0, u1), length);
    for (let u = Math.max(Math.round(Math.min(u0, u1)), 0); u < end - 0.5; u++) {
      const v = v0 + slope * (u + 0.5 - u0) - 0.5;
      if (v < 0 || v >= breadth - 1 || (dash < period && u % period >= dash)) continue;
      const pixel = u * along + (v | 0) * across;
      const share = v - (v | 0);
      this.#blend(pixel, alpha * (1 - share));
      this.#blend(pixel + across, alpha * share);
    }
  }

  dot(x, y, radius, alpha) {
    const right = Math.min(x + radius, this.width);
    const bottom = Math.min(y + radius, this.height);
    for (let row = Math.max(y - radius, 0) | 0; row < bottom; row++) {
      for (let column = Math.max(x - radius, 0) | 0; column < right; column++) {
        const cover = radius + 0.5 - Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
        if (cover > 0) this.#blend(row * this.width + column, alpha * Math.min(cover, 1));
      }
    }
  }
}
