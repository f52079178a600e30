// The script of a RemoteSurface's worker. It draws the frames that the page sends.
import { penOf } from "./canvas";
import { frameTimer } from "./detail";
import { Pictures } from "./pictures";
import { type ShapeData, ShapeList } from "./shapes";
import { FIELD, Surface } from "./surface";

export interface Frame {
    level: number;
    size: [width: number, height: number, density: number];
    detail: number;
    shapes: ShapeData;
    /** Those of its pictures that no earlier frame of this level had. */
    files: Map<string, Uint8Array<ArrayBuffer>>;
}

/** The answer to a frame that was drawn with all its pictures. */
export interface Report {
    level: number;
    milliseconds: number;
}

/** A page that is barely fast enough sends its frames unevenly, so one may wait for the next tick. */
const MOST_WAITING = 2;

class Painter {
    private readonly surface: Surface;
    private readonly files: Frame["files"] = new Map();
    private pictures?: Pictures;
    private level = -1;
    private waiting: Frame[] = [];
    private frame?: Frame;
    private isDue = false;
    /** -1 while pictures are missing. */
    private drawnLevel = -1;
    private readonly timer = frameTimer((milliseconds) => {
        const report: Report = { level: this.drawnLevel, milliseconds };

        if (report.level >= 0) postMessage(report);
    });

    constructor(canvas: OffscreenCanvas) {
        this.surface = new Surface(penOf(canvas, true), FIELD);
        canvas.addEventListener("contextrestored", () => {
            this.surface.forget();
            this.wake();
        });
    }

    take(frame: Frame): void {
        if (frame.level !== this.level) {
            this.level = frame.level;
            this.waiting = [];
            this.files.clear();
            this.pictures?.close();
            this.pictures = new Pictures(
                (name) => this.files.get(name) ?? new Uint8Array(),
                () => this.wake(),
            );
        }
        for (const [name, file] of frame.files) this.files.set(name, file);
        if (this.waiting.push(frame) > MOST_WAITING) this.waiting.shift();
        this.wake();
    }

    private wake(): void {
        if (this.isDue) return;
        this.isDue = true;
        requestAnimationFrame(() => this.draw());
    }

    private draw(): void {
        const { pictures } = this;
        const frame = (this.frame = this.waiting.shift() ?? this.frame);

        this.isDue = false;
        if (this.waiting.length > 0) this.wake();
        if (!frame) return;
        this.timer();
        this.surface.resize(...frame.size);
        this.surface.show(new ShapeList(frame.shapes), { pictures }, frame.detail);
        this.drawnLevel = pictures?.isReady ? frame.level : -1;
    }
}

let painter: Painter | undefined;

// The first message is the canvas, and the rest are frames.
onmessage = ({ data }: MessageEvent<OffscreenCanvas | Frame>) => {
    if (data instanceof OffscreenCanvas) painter = new Painter(data);
    else painter?.take(data);
};
