// Stamps for small glowing discs. Copying whole pixels is several times as fast as filling a circle.
import { css, opacityOf, type Pen, penOf } from "./canvas";
import { type Light, lightPoint } from "./light";
import type { Shape } from "./shapes";

const MOST_STAMPS = 256;

const stamps = new Map<number, ImageBitmap>();

/** In the surface's pixels. `x` and `y` are the centre's offset from the stamp's, 0 or 1/2. */
function makeStamp(radius: number, light: Light, x: number, y: number): ImageBitmap {
    const half = Math.ceil(light.outer);
    const pen = penOf(new OffscreenCanvas(2 * half, 2 * half));

    lightPoint(pen, half + x, half + y, light);
    pen.fillStyle = css(light.color);
    pen.arc(half + x, half + y, radius, 0, 2 * Math.PI);
    pen.fill();
    return pen.canvas.transferToImageBitmap();
}

/** It is placed to within a quarter of a pixel of the surface, and its size is rounded alike. */
export function stampDot(pen: Pen, dot: Shape, density: number, glow: Light): void {
    const { fill } = dot;
    const x = Math.round(2 * density * dot.ax);
    const y = Math.round(2 * density * dot.ay);
    const quarters = Math.round(4 * density * dot.radius);
    const outer = Math.ceil(density * glow.outer);
    const look =
        ((quarters * 256 + outer) * 16 + Math.round(15 * glow.strength)) * 4 +
        (x & 1) * 2 +
        (y & 1);
    const key = look * 2 ** 24 + (fill >>> 8);
    let stamp = stamps.get(key);

    if (!stamp) {
        const light = { ...glow, color: fill | 0xff, inner: density * glow.inner, outer };

        if (stamps.size >= MOST_STAMPS) stamps.clear();
        stamp = makeStamp(quarters / 4, light, (x & 1) / 2, (y & 1) / 2);
        stamps.set(key, stamp);
    }
    const size = (2 * outer) / density;
    const isFaint = opacityOf(fill) < 1;

    if (isFaint) pen.globalAlpha = opacityOf(fill);
    pen.drawImage(stamp, ((x >> 1) - outer) / density, ((y >> 1) - outer) / density, size, size);
    if (isFaint) pen.globalAlpha = 1;
}

/** Without glow: squares of whole pixels and about the same area, which are quicker still. */
export function blockDots(pen: Pen, dots: Shape[], density: number): void {
    let colour = 0;

    for (const { ax, ay, radius, fill } of dots) {
        const side = Math.max(Math.round(Math.sqrt(Math.PI) * density * radius), 1);
        const x = Math.round(density * ax - side / 2);
        const y = Math.round(density * ay - side / 2);

        if (fill !== colour) pen.fillStyle = css(fill);
        colour = fill;
        pen.fillRect(x / density, y / density, side / density, side / density);
    }
}
