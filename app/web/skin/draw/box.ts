import type { Point } from "../records";

/** In pixels, with y down. It is empty if `left` lies beyond `right`. */
export interface Box {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

export function emptyBox(): Box {
    return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

export function isEmpty(box: Box): boolean {
    return !(box.left < box.right && box.top < box.bottom);
}

export function areaOf(box: Box): number {
    return (box.right - box.left) * (box.bottom - box.top);
}

/** Grows `box` to hold `other`. */
export function include(box: Box, other: Box): Box {
    box.left = Math.min(box.left, other.left);
    box.top = Math.min(box.top, other.top);
    box.right = Math.max(box.right, other.right);
    box.bottom = Math.max(box.bottom, other.bottom);
    return box;
}

export function boxAround(points: Point[]): Box {
    return points.reduce(
        (box, { x, y }) => include(box, { left: x, top: y, right: x, bottom: y }),
        emptyBox(),
    );
}

export function intersection(a: Box, b: Box): Box {
    return {
        left: Math.max(a.left, b.left),
        top: Math.max(a.top, b.top),
        right: Math.min(a.right, b.right),
        bottom: Math.min(a.bottom, b.bottom),
    };
}

export function overlap(a: Box, b: Box): boolean {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/** Grown by a pixel, for antialiasing, and then to whole pixels of a surface of this density. */
export function roundOut(box: Box, density: number): Box {
    return {
        left: Math.floor((box.left - 1) * density) / density,
        top: Math.floor((box.top - 1) * density) / density,
        right: Math.ceil((box.right + 1) * density) / density,
        bottom: Math.ceil((box.bottom + 1) * density) / density,
    };
}

export function rectangleOf(box: Box): [x: number, y: number, width: number, height: number] {
    return [box.left, box.top, box.right - box.left, box.bottom - box.top];
}
