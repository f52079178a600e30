// The pictures of one level, decoded when they are first drawn.
import type { Game } from "../game";
import { type Pen, penOf } from "./canvas";

const PLACEHOLDER = "#7b879433";

interface Picture {
    /** Each is half the size of the last, so that shrinking never skips pixels. */
    sizes: ImageBitmap[];
    patterns: (CanvasPattern | null)[];
}

let lastEdition = 0;

function halve(bitmap: ImageBitmap): ImageBitmap {
    const pen = penOf(
        new OffscreenCanvas(Math.ceil(bitmap.width / 2), Math.ceil(bitmap.height / 2)),
    );

    pen.drawImage(bitmap, 0, 0, pen.canvas.width, pen.canvas.height);
    return pen.canvas.transferToImageBitmap();
}

export class Pictures {
    /** Changes when a picture has been decoded. */
    edition = ++lastEdition;
    private readonly all = new Map<string, Picture>();
    private readonly decodings: Promise<void>[] = [];

    constructor(
        private readonly game: Game,
        readonly level: number,
        private readonly onDecoded?: () => void,
    ) {}

    /** Fills the pen's current path. `place` maps the picture's unit square, y up, into pixels. */
    fill(pen: Pen, name: string, place: DOMMatrix, density: number): void {
        const { sizes, patterns } = this.all.get(name) ?? this.decode(name);
        const width = Math.hypot(place.a, place.b) * density;
        const height = Math.hypot(place.c, place.d) * density;
        let index = 0;
        let bitmap = sizes[0];

        while (bitmap && bitmap.width > 2 * width + 1 && bitmap.height > 2 * height + 1)
            bitmap = sizes[++index] ??= halve(bitmap);

        const pattern = bitmap && (patterns[index] ??= pen.createPattern(bitmap, "repeat"));

        if (bitmap)
            pattern?.setTransform(
                place.translate(0, 1).scale(1 / bitmap.width, -1 / bitmap.height),
            );
        pen.fillStyle = pattern ?? PLACEHOLDER;
        pen.fill();
    }

    /** Waits for those that have been asked for. */
    async decoded(): Promise<void> {
        await Promise.all(this.decodings);
    }

    close(): void {
        for (const { sizes } of this.all.values()) for (const bitmap of sizes) bitmap.close();
        this.all.clear();
    }

    private decode(name: string): Picture {
        const picture: Picture = { sizes: [], patterns: [] };
        const decoding = createImageBitmap(new Blob([this.game.asset(this.level, name)])).then(
            (bitmap) => {
                picture.sizes.push(bitmap);
                this.edition = ++lastEdition;
                this.onDecoded?.();
            },
            (error: unknown) => console.error(name, error),
        );

        this.decodings.push(decoding);
        this.all.set(name, picture);
        return picture;
    }
}
