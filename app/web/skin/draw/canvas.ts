// Small aids for drawing on a canvas.
import { type Box, rectangleOf } from "./box";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const MOST_COLOUR_NAMES = 4096;

const colourNames = new Map<number, string>();

export function penOf(
    canvas: OffscreenCanvas,
    isOpaque?: boolean,
): OffscreenCanvasRenderingContext2D;
export function penOf(canvas: HTMLCanvasElement, isOpaque?: boolean): CanvasRenderingContext2D;
export function penOf(canvas: OffscreenCanvas | HTMLCanvasElement, isOpaque = false): Pen {
    const pen = canvas.getContext("2d", { alpha: !isOpaque }) as Pen | null;

    if (!pen) throw new Error("the browser gives no canvas");
    return pen;
}

/** From a DjColor. A canvas need not parse again a string that it has met. */
export function css(color: number): string {
    let name = colourNames.get(color);

    if (name) return name;
    if (colourNames.size >= MOST_COLOUR_NAMES) colourNames.clear();
    name = "#" + (color >>> 0).toString(16).padStart(8, "0");
    colourNames.set(color, name);
    return name;
}

export function opacityOf(color: number): number {
    return (color & 0xff) / 255;
}

export function clipTo(pen: Pen, box: Box): void {
    pen.beginPath();
    pen.rect(...rectangleOf(box));
    pen.clip();
}
