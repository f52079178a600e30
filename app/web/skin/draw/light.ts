// Soft light: glow and cores. It is at full strength out to `inner` from a spine, and falls
// smoothly to nothing at `outer`.
import { css, opacityOf, type Pen, penOf } from "./canvas";

const SPRITE_SIZE = 64;
const HALF = SPRITE_SIZE / 2;
const MOST_SPRITES = 512;
/** A path has no soft edge, so light is built up from sharp layers, about this many pixels apart. */
const LAYER_STEP = 2;
const MOST_LAYERS = 4;

const sprites = new Map<number, ImageBitmap>();

function smooth(fraction: number): number {
    const t = Math.min(Math.max(fraction, 0), 1);

    return t * t * (3 - 2 * t);
}

/** A round light. Colours and profiles are rounded, so that those of a changing load share few. */
function spriteOf(color: number, innerShare: number): ImageBitmap {
    const rgb = ((color >>> 8) & 0xf0f0f0) | ((color >>> 12) & 0x0f0f0f);
    const sixteenths = Math.min(Math.max(Math.round(16 * innerShare), -16), 15);
    const key = rgb * 32 + sixteenths + 16;
    let sprite = sprites.get(key);

    if (sprite) return sprite;
    const pen = penOf(new OffscreenCanvas(SPRITE_SIZE, SPRITE_SIZE));
    const gradient = pen.createRadialGradient(HALF, HALF, 0, HALF, HALF, HALF);

    for (let at = 0; at <= 1; at += 1 / 16) {
        const strength = smooth((1 - at) / (1 - sixteenths / 16));

        gradient.addColorStop(at, css((rgb << 8) | Math.round(255 * strength)));
    }
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, SPRITE_SIZE, SPRITE_SIZE);
    sprite = pen.canvas.transferToImageBitmap();
    if (sprites.size >= MOST_SPRITES) sprites.clear();
    sprites.set(key, sprite);
    return sprite;
}

export interface Light {
    color: number;
    /** Scales the colour's own opacity. */
    strength: number;
    inner: number;
    outer: number;
}

export function lightPoint(pen: Pen, x: number, y: number, light: Light): void {
    const { color, inner, outer } = light;

    pen.globalAlpha = light.strength * opacityOf(color);
    pen.drawImage(spriteOf(color, inner / outer), x - outer, y - outer, 2 * outer, 2 * outer);
    pen.globalAlpha = 1;
}

/** Along the pen's current path. */
export function lightPath(pen: Pen, light: Light): void {
    const { color, inner, outer } = light;
    const layers = Math.min(Math.ceil((outer - Math.max(inner, 0)) / LAYER_STEP), MOST_LAYERS);
    let reached = 0;

    pen.strokeStyle = css(color | 0xff);
    for (let layer = 1; layer <= layers; layer++) {
        const wanted = light.strength * opacityOf(color) * smooth(layer / (layers + 0.5));
        const reach = outer - ((outer - inner) * (layer - 0.5)) / layers;

        if (reach <= 0) break;
        pen.globalAlpha = (wanted - reached) / (1 - reached);
        pen.lineWidth = 2 * reach;
        pen.stroke();
        reached = wanted;
    }
    pen.globalAlpha = 1;
}
