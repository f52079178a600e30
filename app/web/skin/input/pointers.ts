// The mouse, pens and fingers on the scene. One pointer plays; two fingers, the middle button and
// the wheel move the view.
import type { App } from "../app";
import { type Point, PointerAction, PointerFlag } from "../records";

const LONG_PRESS = 550;
/** Pixels that a finger may wander in a long press. */
const SLOP = 8;
const ZOOM_PER_PIXEL = 0.0015;
/** A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps. */
const PINCH_ZOOM_PER_PIXEL = 0.01;
const PIXELS_PER_LINE = 30;

function pointOf({ clientX, clientY }: MouseEvent): Point {
    return { x: clientX, y: clientY };
}

function flagsOf(event: PointerEvent): number {
    return (
        (event.pointerType === "touch" ? PointerFlag.Touch : 0) |
        (event.ctrlKey || event.metaKey ? PointerFlag.NoSnap : 0) |
        (event.shiftKey ? PointerFlag.Angles : 0)
    );
}

/** Where the pointers are on average, and how far from there. */
function spanOf(points: Point[]): Point & { spread: number } {
    const mean = (of: (point: Point) => number) =>
        points.reduce((sum, point) => sum + of(point), 0) / points.length;
    const [x, y] = [mean((point) => point.x), mean((point) => point.y)];

    return { x, y, spread: mean((point) => Math.hypot(point.x - x, point.y - y)) };
}

class Pointers {
    private readonly down = new Map<number, Point>();
    /** Once true, it holds until all have been lifted. */
    private movesView = false;
    private longPress?: { timer: number; from: Point };

    constructor(private readonly app: App) {}

    press(event: PointerEvent): void {
        const { game } = this.app;
        const at = pointOf(event);

        this.endLongPress();
        if (event.button === 2) {
            game.point(PointerAction.Secondary, at, flagsOf(event));
            return;
        }
        this.down.set(event.pointerId, at);
        if (this.down.size > 1 || event.button === 1) {
            if (!this.movesView) game.point(PointerAction.Cancel, at, flagsOf(event));
            this.movesView = true;
            return;
        }
        game.point(PointerAction.Press, at, flagsOf(event));
        if (event.pointerType !== "touch") return;

        const timer = window.setTimeout(() => {
            game.point(PointerAction.Secondary, at, PointerFlag.Touch);
            this.app.wake();
        }, LONG_PRESS);

        this.longPress = { timer, from: at };
    }

    move(event: PointerEvent): void {
        const { game } = this.app;
        const at = pointOf(event);
        const from = this.longPress?.from ?? at;

        if (Math.hypot(at.x - from.x, at.y - from.y) > SLOP) this.endLongPress();
        if (!this.movesView) {
            // A second button of a mouse is reported as a move.
            const isSecondary = event.button === 2 && (event.buttons & 2) !== 0;

            if (this.down.has(event.pointerId)) this.down.set(event.pointerId, at);
            game.point(
                isSecondary ? PointerAction.Secondary : PointerAction.Move,
                at,
                flagsOf(event),
            );
        } else if (this.down.has(event.pointerId)) {
            const before = spanOf([...this.down.values()]);
            const after = spanOf([...this.down.set(event.pointerId, at).values()]);

            game.c.web_pan(game.at, after.x - before.x, after.y - before.y);
            if (before.spread > 0 && after.spread > 0)
                game.c.web_zoom(game.at, after.spread / before.spread, after.x, after.y);
        }
    }

    lift(event: PointerEvent, action: PointerAction): void {
        this.endLongPress();
        if (!this.down.delete(event.pointerId)) return;
        if (!this.movesView) this.app.game.point(action, pointOf(event), flagsOf(event));
        if (this.down.size === 0) this.movesView = false;
    }

    private endLongPress(): void {
        clearTimeout(this.longPress?.timer);
        this.longPress = undefined;
    }
}

export function listenToPointers(app: App, canvas: HTMLElement): void {
    const { game } = app;
    const pointers = new Pointers(app);
    const on = <Type extends keyof HTMLElementEventMap>(
        type: Type,
        use: (event: HTMLElementEventMap[Type]) => void,
    ) =>
        canvas.addEventListener(
            type,
            (event) => {
                use(event);
                app.wake();
            },
            { passive: false },
        );

    on("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        pointers.press(event);
    });
    on("pointermove", (event) => pointers.move(event));
    on("pointerup", (event) => pointers.lift(event, PointerAction.Release));
    on("pointercancel", (event) => pointers.lift(event, PointerAction.Cancel));
    on("pointerleave", (event) => game.point(PointerAction.Leave, pointOf(event), flagsOf(event)));
    on("contextmenu", (event) => event.preventDefault());
    // Chromium would otherwise take a quick drag for a fling, and spend the next tap on ending it.
    on("touchmove", (event) => event.preventDefault());
    on("wheel", (event) => {
        const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1);
        const rate = event.ctrlKey && Math.abs(pixels) < 50 ? PINCH_ZOOM_PER_PIXEL : ZOOM_PER_PIXEL;

        event.preventDefault();
        game.c.web_zoom(game.at, Math.exp(-pixels * rate), event.clientX, event.clientY);
    });
    // The screen can be left, and the canvas taken out of the page, with a finger still on it.
    addEventListener("pointerup", (event) => pointers.lift(event, PointerAction.Cancel));
}
