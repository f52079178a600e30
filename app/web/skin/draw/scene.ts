// The canvas on which a level is played.
import type { Pointer } from "../exports";
import type { Game } from "../game";
import { Phase, type Status } from "../records";
import { penOf } from "./canvas";
import { Detail, type DetailChooser } from "./detail";
import { Pictures } from "./pictures";
import { RemoteSurface } from "./remote-surface";
import { readShapes, ShapeList } from "./shapes";
import { Sheets } from "./sheets";
import { FIELD, Surface } from "./surface";
import type { Frame } from "./worker";

/** Beyond about the pixels of a 4K screen, the scene is drawn less densely. */
const MOST_PIXELS = 9e6;
const COARSENESS = 0.625;

export class Scene {
    private readonly surface: Surface;
    private readonly list: Pointer;
    private size = { width: 1, height: 1 };
    private sources?: { level: number; pictures: Pictures; sheets: Sheets };
    /** From the first run that is too slow. Its list has no kept pixels, which stay on this thread. */
    private remote?: { surface: RemoteSurface; list: Pointer };

    constructor(
        private readonly game: Game,
        private readonly canvas: HTMLCanvasElement,
        private readonly chooser: DetailChooser,
        private readonly wake: () => void,
    ) {
        this.surface = new Surface(penOf(canvas, true), FIELD);
        this.list = game.c.web_keeping_list_new();
        canvas.addEventListener("contextrestored", () => {
            this.close();
            wake();
        });
    }

    /** `clear` is the part of the window that no control covers. */
    fit(clear: DOMRect): void {
        const { clientWidth: width, clientHeight: height } = this.canvas;
        const { left, top, right, bottom } = clear;

        this.size = { width, height };
        this.game.c.web_set_viewport(this.game.at, width, height, left, top, right, bottom);
    }

    draw({ level, phase, has_run_button }: Status): void {
        const { game } = this;
        const { width, height } = this.size;
        // What is built or put together by hand always shows in full.
        const detail =
            phase !== Phase.Building && has_run_button ? this.chooser.detail : Detail.Full;
        const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
        const size: Frame["size"] = [
            width,
            height,
            detail === Detail.Coarse ? COARSENESS * density : density,
        ];

        if (detail < Detail.Full && navigator.hardwareConcurrency > 1)
            this.remote ??= this.startRemote();

        // A level that is played by hand gains more from kept pixels than from a worker.
        const remote = has_run_button ? this.remote : undefined;
        const isRemote = remote?.surface.level === level;

        if (remote) {
            game.c.dj_game_draw(game.at, remote.list, 0);
            remote.surface.show({
                level,
                size,
                detail,
                shapes: readShapes(game.runtime, remote.list),
            });
        }
        this.canvas.classList.toggle("relieved", isRemote);
        if (!isRemote) this.drawHere(level, size, detail);
    }

    private startRemote(): { surface: RemoteSurface; list: Pointer } {
        const surface = new RemoteSurface(this.game, (milliseconds) =>
            this.chooser.noteWorker(milliseconds),
        );

        this.canvas.after(surface.canvas);
        return { surface, list: this.game.c.dj_shape_list_new() };
    }

    private drawHere(level: number, size: Frame["size"], detail: number): void {
        const { game } = this;

        this.surface.resize(...size);
        if (this.sources?.level !== level) {
            const pictures = new Pictures((name) => game.asset(level, name), this.wake);
            const sheets = new Sheets(game.runtime, this.surface, pictures);

            this.close();
            this.sources = { level, pictures, sheets };
            game.runtime.keeper = sheets;
        }
        this.sources.sheets.begin();
        game.c.dj_game_draw(game.at, this.list, 0);
        this.surface.show(new ShapeList(readShapes(game.runtime, this.list)), this.sources, detail);
    }

    private close(): void {
        this.sources?.pictures.close();
        this.sources = undefined;
    }
}
