// Draws the shapes of a list on a canvas, to look as they do on the desktop.
import { type Box, overlap } from "./box";
import { css, type Pen } from "./canvas";
import { blockDots, stampDot } from "./dots";
import { type Light, lightPath, lightPoint } from "./light";
import type { Pictures } from "./pictures";
import { coverOf, DASHED, Kind, type Shape, type ShapeList } from "./shapes";

// The opacity of light whose colour is opaque.
const GLOW_OPACITY = 0.42;
const DISC_CORE_OPACITY = 0.58;
const STROKE_CORE_OPACITY = 0.46;
const MOST_DOT_RADIUS = 5;
const LINE_SPACING = 1.2;

/** The pixels that shapes refer to. */
export interface Sources {
    pictures?: Pictures;
    sheets?: { paint(pen: Pen, shape: Shape): void; edition(sheet: number): number };
}

export interface Inking extends Sources {
    pen: Pen;
    list: ShapeList;
    /** Shapes outside it are skipped. */
    view: Box;
    /** The surface's pixels to one of the list's. */
    density: number;
    /** From 0 to 1. */
    glow: number;
    isReflection?: boolean;
}

function isSolidDisc(shape: Shape): boolean {
    return shape.kind === Kind.Disc && shape.fill !== 0;
}

function hasStrokeCore(shape: Shape): boolean {
    return shape.core !== 0 && !isSolidDisc(shape);
}

/** A small disc in its own light, such as a spark. There may be thousands, so each is one stamp. */
export function isDot(shape: Shape): boolean {
    const { fill } = shape;

    return (
        shape.glow === fill &&
        isSolidDisc(shape) &&
        !shape.stroke &&
        !shape.core &&
        shape.radius < MOST_DOT_RADIUS
    );
}

/** A filled outline this small, such as a gem's, glows as a disc does. */
function isSpeck({ kind, fill, left, top, right, bottom, glowReach }: Shape): boolean {
    return kind === Kind.Path && fill !== 0 && Math.max(right - left, bottom - top) < 6 * glowReach;
}

/** Around a shape that reaches `edge` from its spine. */
function glowOf({ glow }: Inking, shape: Shape, edge: number): Light {
    return {
        color: shape.glow,
        strength: GLOW_OPACITY * glow,
        inner: edge - 0.6 * shape.glowReach,
        outer: edge + shape.glowReach,
    };
}

function inkGlow(inking: Inking, shape: Shape): void {
    const { pen, list } = inking;
    const { left, top, right, bottom, halfWidth } = shape;

    if (isSolidDisc(shape)) {
        lightPoint(pen, shape.ax, shape.ay, glowOf(inking, shape, halfWidth + shape.radius));
    } else if (isSpeck(shape)) {
        const radius = 0.8 * ((right - left + bottom - top) / 4 - shape.glowReach);

        lightPoint(pen, (left + right) / 2, (top + bottom) / 2, glowOf(inking, shape, radius));
    } else {
        pen.beginPath();
        list.trace(pen, shape);
        lightPath(pen, glowOf(inking, shape, halfWidth));
    }
}

function inkDots(inking: Inking, dots: Shape[]): void {
    const { pen, density } = inking;

    if (inking.glow === 0) blockDots(pen, dots, density);
    else
        for (const dot of dots)
            stampDot(pen, dot, density, glowOf(inking, dot, dot.halfWidth + dot.radius));
}

function inkText(pen: Pen, shape: Shape): void {
    const lines = shape.text.split("\n");
    const step = LINE_SPACING * shape.radius;

    pen.font = `${shape.radius}px system-ui, sans-serif`;
    pen.textBaseline = "middle";
    pen.fillStyle = css(shape.fill);

    const width = lines.reduce((most, line) => Math.max(most, pen.measureText(line).width), 0);
    const top = (shape.by - 1) * step * lines.length;

    pen.save();
    pen.translate(shape.ax, shape.ay);
    pen.rotate(shape.angle);
    lines.forEach((line, i) => pen.fillText(line, -shape.bx * width, top + (i + 0.5) * step));
    pen.restore();
}

function inkOutline(inking: Inking, shape: Shape): void {
    const { pen, list } = inking;

    pen.beginPath();
    list.trace(pen, shape);
    if (shape.fill && (shape.kind === Kind.Disc || shape.kind === Kind.Path)) {
        pen.fillStyle = css(shape.fill);
        pen.fill();
    }
    if (shape.stroke && shape.halfWidth > 0) {
        const isDashed = shape.flags & DASHED;

        pen.strokeStyle = css(shape.stroke);
        pen.lineWidth = 2 * shape.halfWidth;
        if (isDashed) pen.setLineDash([3 + 3 * shape.halfWidth, 3 + 4 * shape.halfWidth]);
        pen.stroke();
        if (isDashed) pen.setLineDash([]);
    }
}

function inkBody(inking: Inking, shape: Shape): void {
    if (shape.kind === Kind.Kept) inking.sheets?.paint(inking.pen, shape);
    else if (shape.kind === Kind.Text) inkText(inking.pen, shape);
    else if (shape.kind === Kind.Image)
        inking.pictures?.paint(inking.pen, inking.list, shape, inking.density);
    else inkOutline(inking, shape);

    if (shape.core && isSolidDisc(shape))
        lightPoint(inking.pen, shape.ax, shape.ay, {
            color: shape.core,
            strength: DISC_CORE_OPACITY,
            inner: 0.2 * shape.radius,
            outer: 0.72 * shape.radius,
        });
}

/** Strokes of one width are lit as one path, so that the light runs on through their joints. */
function inkStrokeCores(inking: Inking, run: Shape[]): void {
    const { pen, list } = inking;

    for (const halfWidth of new Set(run.map((shape) => shape.halfWidth))) {
        pen.beginPath();
        for (const shape of run) {
            if (shape.halfWidth !== halfWidth) continue;
            if (shape.kind === Kind.Disc) pen.moveTo(shape.ax + shape.radius, shape.ay);
            list.trace(pen, shape);
        }
        lightPath(pen, {
            color: run[0]?.core ?? 0,
            strength: STROKE_CORE_OPACITY,
            inner: 0,
            outer: 0.85 * halfWidth,
        });
    }
}

/** Whether two shapes that follow each other are inked together: as dots, or with one core. */
function goTogether(first: Shape, next: Shape): boolean {
    if (isDot(first)) return isDot(next);
    return (
        hasStrokeCore(first) &&
        hasStrokeCore(next) &&
        next.stroke === first.stroke &&
        next.core === first.core
    );
}

/** Glow goes under all the shapes of its depth. */
function inkLayer(inking: Inking, layer: Shape[]): void {
    const shapes = layer.filter((shape) => overlap(coverOf(shape), inking.view));
    let run: Shape[] = [];

    if (inking.glow > 0)
        for (const shape of shapes) if (shape.glow && !isDot(shape)) inkGlow(inking, shape);

    shapes.forEach((shape, i) => {
        const next = shapes[i + 1];

        run.push(shape);
        if (next && goTogether(shape, next)) return;
        if (isDot(shape)) inkDots(inking, run);
        else for (const each of run) inkBody(inking, each);
        if (hasStrokeCore(shape) && !inking.isReflection) inkStrokeCores(inking, run);
        run = [];
    });
}

export function ink(inking: Inking, layers: Shape[][]): void {
    inking.pen.lineCap = inking.pen.lineJoin = "round";
    for (const layer of layers) inkLayer(inking, layer);
}
