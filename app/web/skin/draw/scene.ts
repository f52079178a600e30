// The canvas on which a level is played.
import type { Pointer } from "../exports";
import type { Game } from "../game";
import { penOf } from "./canvas";
import { Detail } from "./detail";
import { Pictures } from "./pictures";
import { ShapeList } from "./shapes";
import { Sheets } from "./sheets";
import { Surface } from "./surface";

/** Beyond about the pixels of a 4K screen, the scene is drawn less densely. */
const MOST_PIXELS = 9e6;
const COARSENESS = 0.625;

export class Scene {
    private readonly surface: Surface;
    private readonly list: Pointer;
    private size = { width: 1, height: 1 };
    private sources?: { pictures: Pictures; sheets: Sheets };

    constructor(
        private readonly game: Game,
        private readonly canvas: HTMLCanvasElement,
        private readonly wake: () => void,
    ) {
        this.surface = new Surface(penOf(canvas, true), "#ffffff");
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

    draw(level: number, detail: number): void {
        const { game } = this;
        const { width, height } = this.size;
        const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));

        this.surface.resize(
            width,
            height,
            detail === Detail.Coarse ? COARSENESS * density : density,
        );

        if (this.sources?.pictures.level !== level) {
            const pictures = new Pictures(game, level, this.wake);

            this.close();
            this.sources = { pictures, sheets: new Sheets(game.runtime, this.surface, pictures) };
            game.runtime.keeper = this.sources.sheets;
        }
        this.sources.sheets.begin();
        game.c.dj_game_draw(game.at, this.list, 0);
        this.surface.show(new ShapeList(game.runtime, this.list), this.sources, detail);
    }

    private close(): void {
        this.sources?.pictures.close();
        this.sources = undefined;
    }
}
