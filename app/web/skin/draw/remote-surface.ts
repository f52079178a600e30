// A canvas that a worker draws, so that a slow device steps the level on one core and draws it on
// another. worker.ts is the other end.
import type { Game } from "../game";
import { unpack } from "../payload";
import type { Frame, Report } from "./worker";

export class RemoteSurface {
    readonly canvas = document.createElement("canvas");
    /** The level that the canvas shows. It stays -1 if the host of the page forbids workers. */
    level = -1;
    private worker?: Worker;
    private sentLevel = -1;
    private readonly sentFiles = new Set<string>();

    constructor(
        private readonly game: Game,
        onReport: (milliseconds: number) => void,
    ) {
        this.canvas.setAttribute("aria-hidden", "true");
        this.start(onReport).catch((error: unknown) => console.warn(error));
    }

    show(frame: Omit<Frame, "files">): void {
        const files: Frame["files"] = new Map();

        if (!this.worker) return;
        if (frame.level !== this.sentLevel) this.sentFiles.clear();
        this.sentLevel = frame.level;
        for (const name of frame.shapes.pictures) {
            if (!this.sentFiles.has(name)) files.set(name, this.game.asset(frame.level, name));
            this.sentFiles.add(name);
        }
        this.worker.postMessage({ ...frame, files }, [
            frame.shapes.verbs,
            frame.shapes.points,
            ...frame.shapes.layers,
        ]);
    }

    private async start(onReport: (milliseconds: number) => void): Promise<void> {
        const source = await unpack(document.getElementById("worker"));
        const script = new Blob([source], { type: "text/javascript" });
        const offscreen = this.canvas.transferControlToOffscreen();

        this.worker = new Worker(URL.createObjectURL(script));
        this.worker.postMessage(offscreen, [offscreen]);
        this.worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
            this.level = data.level;
            onReport(data.milliseconds);
        });
    }
}
