// Pictures that are drawn once: tools' icons and levels' thumbnails.
import type { Pointer } from "../exports";
import type { Game } from "../game";
import { penOf } from "./canvas";
import { Pictures } from "./pictures";
import { readShapes, ShapeList } from "./shapes";
import { FIELD, Surface } from "./surface";

const ICON_SIZE = 32;

export class Stills {
    private readonly list: Pointer;
    private queue = Promise.resolve();

    constructor(private readonly game: Game) {
        this.list = game.c.dj_shape_list_new();
    }

    /** Of one of the present level's tools. It is drawn again once its pictures are decoded. */
    icon(tool: number): HTMLCanvasElement {
        const { game, list } = this;
        const canvas = document.createElement("canvas");
        const surface = new Surface(penOf(canvas));
        const { level } = game.status();
        const pictures = new Pictures((name) => game.asset(level, name));
        const { edition } = pictures;
        const draw = () => {
            game.c.dj_game_draw_tool(game.at, tool, list);
            surface.show(new ShapeList(readShapes(game.runtime, list)), { pictures });
        };

        surface.resize(ICON_SIZE, ICON_SIZE, Math.ceil(devicePixelRatio));
        draw();
        void pictures.decoded().then(() => {
            if (pictures.edition !== edition && level === game.status().level) draw();
            pictures.close();
        });
        return canvas;
    }

    /** It is drawn when it comes into view, one at a time, so that a large pack opens at once and
     * only one level's pictures are in memory. */
    thumbnail(level: number, width: number, height: number): HTMLCanvasElement {
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        const observer = new IntersectionObserver((entries) => {
            if (!entries.some((entry) => entry.isIntersecting)) return;
            observer.disconnect();
            this.queue = this.queue
                .then(() => this.drawThumbnail(canvas, level))
                .catch((error: unknown) => console.error(error));
        });

        observer.observe(canvas);
        return canvas;
    }

    private async drawThumbnail(canvas: HTMLCanvasElement, level: number): Promise<void> {
        const { game, list } = this;
        const { width, height } = canvas;
        const surface = new Surface(penOf(canvas), FIELD);
        const pictures = new Pictures((name) => game.asset(level, name));
        const { edition } = pictures;
        const draw = () => {
            game.c.dj_game_draw_thumbnail(game.at, level, list, width, height);
            surface.show(new ShapeList(readShapes(game.runtime, list)), { pictures });
        };

        surface.resize(width, height, Math.min(Math.ceil(devicePixelRatio), 2));
        draw();
        await pictures.decoded();
        if (pictures.edition !== edition) draw();
        pictures.close();
    }
}
