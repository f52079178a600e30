// The faint reflection under a floor.
import {
    type Box,
    boxAround,
    emptyBox,
    include,
    intersection,
    isEmpty,
    overlap,
    rectangleOf,
    roundOut,
} from "./box";
import { clipTo, penOf } from "./canvas";
import { ink, type Inking } from "./ink";
import { DASHED, Kind, MIRROR, OVERLAY, type Shape, type ShapeList } from "./shapes";

const MOST_MIRRORS = 3;
const MOST_REFLECTED_SHAPES = 2500;

let glass: OffscreenCanvasRenderingContext2D | undefined;

/** A canvas of at least this size, which all mirrors share. */
function glassOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
    const { width: wide = 0, height: high = 0 } = glass?.canvas ?? {};

    if (!glass || wide < width || high < height)
        glass = penOf(new OffscreenCanvas(Math.max(width, wide), Math.max(height, high)));
    return glass;
}

function reflects({ kind, flags }: Shape): boolean {
    return kind !== Kind.Text && kind !== Kind.Endless && !(flags & (DASHED | OVERLAY));
}

export class Mirror {
    private readonly flip: Record<"a" | "b" | "c" | "d" | "e" | "f", number>;
    /** Where reflections show. */
    private readonly band: Box;
    /** From the surface to where they have faded out. */
    private readonly fade: [x0: number, y0: number, x1: number, y1: number];

    private constructor(line: Shape, depth: number) {
        const length = Math.hypot(line.bx - line.ax, line.by - line.ay);
        const [nx, ny] = [(line.ay - line.by) / length, (line.bx - line.ax) / length];
        const twice = 2 * (nx * line.ax + ny * line.ay);
        const ends = [
            { x: line.ax, y: line.ay },
            { x: line.bx, y: line.by },
        ];
        const sunk = ends.map(({ x, y }) => ({ x: x + depth * nx, y: y + depth * ny }));
        const shear = -2 * nx * ny;

        this.flip = {
            a: 1 - 2 * nx * nx,
            b: shear,
            c: shear,
            d: 1 - 2 * ny * ny,
            e: twice * nx,
            f: twice * ny,
        };
        this.band = boxAround([...ends, ...sunk]);
        this.fade = [line.ax, line.ay, line.ax + depth * nx, line.ay + depth * ny];
    }

    static allIn(list: ShapeList): Mirror[] {
        const depth = list.facts.reflection_depth;

        if (depth === 0 || list.shapes.length > MOST_REFLECTED_SHAPES) return [];
        return list.shapes
            .filter((shape) => shape.kind === Kind.Endless && shape.flags & MIRROR)
            .slice(0, MOST_MIRRORS)
            .map((line) => new Mirror(line, depth));
    }

    /** Where what lies in the box is reflected. */
    imageOf(box: Box): Box {
        return intersection(this.flipped(box), this.band);
    }

    /** `field` is the colour that lies under the backdrop, if that is all. */
    ink(inking: Inking, field?: string): void {
        const [backdrop = [], ...layers] = inking.list.layers;
        const band = intersection(this.band, inking.view);

        if (isEmpty(band)) return;
        const source = this.flipped(band);
        const reflected = layers
            .flat()
            .filter((shape) => reflects(shape) && overlap(shape, source));
        const area = intersection(this.imageOf(reflected.reduce(include, emptyBox())), inking.view);

        if (reflected.length === 0 || isEmpty(area)) return;
        // On a bare field, fading is painting that field again, which takes no second canvas.
        if (field && !backdrop.some((shape) => overlap(shape, this.band))) {
            this.inkFaded(inking, reflected, roundOut(area, inking.density), field);
            return;
        }
        const whole = roundOut(area, 1);
        const [x, y, width, height] = rectangleOf(whole);
        const pen = glassOf(width, height);

        pen.save();
        pen.clearRect(0, 0, width, height);
        pen.translate(-x, -y);
        this.inkFaded({ ...inking, pen, density: 1 }, reflected, whole);
        pen.restore();
        inking.pen.drawImage(pen.canvas, 0, 0, width, height, x, y, width, height);
    }

    /** It fades into `field`, which is #rrggbb, or else into nothing. */
    private inkFaded(inking: Inking, shapes: Shape[], area: Box, field?: string): void {
        const { pen } = inking;
        const { a, b, c, d, e, f } = this.flip;
        const veil = pen.createLinearGradient(...this.fade);
        const colour = field ?? "#000000";
        const least = Math.round(255 * (1 - inking.list.facts.reflection_opacity));

        veil.addColorStop(0, colour);
        veil.addColorStop(0.004, colour + least.toString(16));
        veil.addColorStop(1, colour);
        pen.save();
        clipTo(pen, area);
        pen.save();
        pen.transform(a, b, c, d, e, f);
        ink({ ...inking, view: this.flipped(area), glow: 0, isReflection: true }, [shapes]);
        pen.restore();
        if (!field) pen.globalCompositeOperation = "destination-out";
        pen.fillStyle = veil;
        pen.fillRect(...rectangleOf(area));
        pen.restore();
    }

    private flipped({ left, top, right, bottom }: Box): Box {
        const { a, b, c, d, e, f } = this.flip;
        const flip = (x: number, y: number) => ({ x: a * x + c * y + e, y: b * x + d * y + f });

        return boxAround([
            flip(left, top),
            flip(right, top),
            flip(left, bottom),
            flip(right, bottom),
        ]);
    }
}
