// The pictures of one level, decoded when they are first drawn.
import { opacityOf, type Pen, penOf } from "./canvas";
import { type Crop, type Shape, type ShapeList, TILED, UNCLIPPED } from "./shapes";

const PLACEHOLDER = "#7b879433";
const ROUNDING = 1e-6;

interface Picture {
    /** Each is half the size of the last, so that shrinking never skips pixels. */
    sizes: ImageBitmap[];
    patterns: (CanvasPattern | null)[];
    /** The parts that have been shown alone. Each is a picture of its own, so that neither sampling
     * nor halving reaches its neighbours. */
    crops?: Map<string, Picture>;
}

let lastEdition = 0;

function halve(bitmap: ImageBitmap): ImageBitmap {
    const pen = penOf(
        new OffscreenCanvas(Math.ceil(bitmap.width / 2), Math.ceil(bitmap.height / 2)),
    );

    pen.drawImage(bitmap, 0, 0, pen.canvas.width, pen.canvas.height);
    return pen.canvas.transferToImageBitmap();
}

/** The start and the length of the pixels that lie wholly between two fractions of a side. */
function spanOf(from: number, to: number, side: number): [number, number] {
    const start = Math.min(Math.max(Math.ceil(from * side - ROUNDING), 0), side - 1);

    return [start, Math.max(Math.min(Math.floor(to * side + ROUNDING), side) - start, 1)];
}

function cropOf(whole: Picture, { left, bottom, right, top }: Crop): Picture {
    const [bitmap] = whole.sizes;

    if (!bitmap || (right - left >= 1 && top - bottom >= 1)) return whole;
    const [x, width] = spanOf(left, right, bitmap.width);
    const [y, height] = spanOf(1 - top, 1 - bottom, bitmap.height);
    const key = [x, y, width, height].join();
    let crop = (whole.crops ??= new Map<string, Picture>()).get(key);

    if (!crop) {
        const pen = penOf(new OffscreenCanvas(width, height));

        pen.drawImage(bitmap, -x, -y);
        crop = { sizes: [pen.canvas.transferToImageBitmap()], patterns: [] };
        whole.crops.set(key, crop);
    }
    return crop;
}

function closePicture({ sizes, crops }: Picture): void {
    for (const bitmap of sizes) bitmap.close();
    crops?.forEach(closePicture);
}

export class Pictures {
    /** Changes when a picture has been decoded. */
    edition = ++lastEdition;
    private readonly all = new Map<string, Picture>();
    private nUndecoded = 0;
    private readonly decodings: Promise<void>[] = [];

    constructor(
        private readonly fileOf: (name: string) => Uint8Array<ArrayBuffer>,
        private readonly onDecoded?: () => void,
    ) {}

    paint(pen: Pen, list: ShapeList, shape: Shape, density: number): void {
        const whole = this.all.get(shape.text) ?? this.decode(shape.text);
        const crop = list.crop(shape);
        const { sizes, patterns } = cropOf(whole, crop);
        // From the crop's own unit square, y down.
        const place = list
            .place(shape)
            .translateSelf(crop.left, crop.top)
            .scaleSelf(crop.right - crop.left, crop.bottom - crop.top);
        const width = Math.hypot(place.a, place.b) * density;
        const height = Math.hypot(place.c, place.d) * density;
        let index = 0;
        let bitmap = sizes[0];

        while (bitmap && bitmap.width > 2 * width + 1 && bitmap.height > 2 * height + 1)
            bitmap = sizes[++index] ??= halve(bitmap);

        pen.save();
        pen.globalAlpha *= opacityOf(shape.fill);
        // This is quicker than a pattern, and its edges take nothing from the opposite ones.
        if (bitmap && (shape.flags & (UNCLIPPED | TILED)) === UNCLIPPED) {
            pen.transform(place.a, place.b, place.c, place.d, place.e, place.f);
            pen.drawImage(bitmap, 0, 0, 1, 1);
        } else {
            const pattern = bitmap && (patterns[index] ??= pen.createPattern(bitmap, "repeat"));

            if (bitmap) pattern?.setTransform(place.scaleSelf(1 / bitmap.width, 1 / bitmap.height));
            pen.beginPath();
            list.trace(pen, shape);
            pen.fillStyle = pattern ?? PLACEHOLDER;
            pen.fill();
        }
        pen.restore();
    }

    /** Whether all that have been asked for are decoded, or have failed. */
    get isReady(): boolean {
        return this.nUndecoded === 0;
    }

    /** Waits for those that have been asked for. */
    async decoded(): Promise<void> {
        await Promise.all(this.decodings);
    }

    close(): void {
        this.all.forEach(closePicture);
        this.all.clear();
    }

    private decode(name: string): Picture {
        const picture: Picture = { sizes: [], patterns: [] };
        const decoding = createImageBitmap(new Blob([this.fileOf(name)]))
            .then(
                (bitmap) => picture.sizes.push(bitmap),
                (error: unknown) => console.error(name, error),
            )
            .then(() => {
                this.nUndecoded--;
                this.edition = ++lastEdition;
                this.onDecoded?.();
            });

        this.nUndecoded++;
        this.decodings.push(decoding);
        this.all.set(name, picture);
        return picture;
    }
}
