// A canvas that shows one shape list after another, and draws only where they differ.
import { type Box, emptyBox, include, intersection, isEmpty, rectangleOf, roundOut } from "./box";
import { clipTo, type Pen } from "./canvas";
import { Detail } from "./detail";
import { ink, type Sources } from "./ink";
import { Mirror } from "./mirror";
import { Kind, type Shape, type ShapeList, stir } from "./shapes";

/** Glow fades out as its area grows from this many square pixels to twice as many. */
const GLOW_BUDGET = 2e6;

/** In a scene of more shapes than this, comparing them costs more than it saves. */
const MOST_COMPARED = 400;

interface Print {
    hash: number;
    box: Box;
}

/** The box of all shapes other than some that both lists have in the same order. */
function findDamage(before: Print[], after: Print[]): Box {
    const places = new Map<number, number>();
    const damage = emptyBox();
    let next = 0;
    const dropUpTo = (end: number) => {
        for (const print of before.slice(next, end)) include(damage, print.box);
    };

    before.forEach((print, place) => places.set(print.hash, place));
    for (const print of after) {
        const place = before[next]?.hash === print.hash ? next : (places.get(print.hash) ?? -1);

        if (place >= next && before[place]?.box.left === print.box.left) {
            if (place > next) dropUpTo(place);
            next = place + 1;
        } else {
            include(damage, print.box);
        }
    }
    dropUpTo(before.length);
    return damage;
}

/** The list can only guess how wide the browser's font is. */
function coverOf(shape: Shape): Box {
    if (shape.kind !== Kind.Text) return shape;
    const { left, top, right, bottom } = shape;
    const spare = (right - left) / 2;

    return { left: left - spare, top, right: right + spare, bottom };
}

export class Surface {
    page: Box = emptyBox();
    density = 1;
    private prints: Print[] = [];
    /** All else that decides the pixels. */
    private setting = "";

    /** `field` is a colour, as #rrggbb. Without one the surface is transparent. */
    constructor(
        readonly pen: Pen,
        private readonly field?: string,
    ) {}

    resize(width: number, height: number, density: number): void {
        if (this.page.right === width && this.page.bottom === height && this.density === density)
            return;
        this.page = { left: 0, top: 0, right: width, bottom: height };
        this.density = density;
        this.pen.canvas.width = Math.max(Math.round(width * density), 1);
        this.pen.canvas.height = Math.max(Math.round(height * density), 1);
        this.forget();
    }

    /** The next list is drawn whole. */
    forget(): void {
        this.setting = "";
    }

    show(list: ShapeList, sources: Sources, detail = Detail.Full): void {
        const { pen, density } = this;
        const mirrors = detail >= Detail.Unlit ? Mirror.allIn(list) : [];
        const affordable = Math.min(Math.max(2 - list.facts.glow_area / GLOW_BUDGET, 0), 1);
        const glow = detail === Detail.Full ? Math.ceil(4 * affordable) / 4 : 0;
        const damage = this.compare(list, sources, [
            glow,
            mirrors.length,
            sources.pictures?.edition,
        ]);

        if (isEmpty(damage)) return;
        for (const image of mirrors.map((mirror) => mirror.imageOf(damage)))
            if (!isEmpty(image)) include(damage, image);

        const view = roundOut(intersection(damage, this.page), density);
        const inking = { ...sources, pen, list, view, density, glow };

        if (isEmpty(view)) return;
        pen.save();
        pen.scale(density, density);
        clipTo(pen, view);
        pen.fillStyle = this.field ?? "";
        if (this.field) pen.fillRect(...rectangleOf(view));
        else pen.clearRect(...rectangleOf(view));
        ink(inking, list.layers.slice(0, 1));
        for (const mirror of mirrors)
            mirror.ink(inking, mirrors.length === 1 ? this.field : undefined);
        ink(inking, list.layers.slice(1));
        pen.restore();
    }

    private compare(list: ShapeList, { sheets }: Sources, facts: unknown[]): Box {
        const before = this.prints;
        const setting = [...facts, list.facts.reflection_depth].join();
        const isSound = setting === this.setting;

        this.setting = setting;
        if (list.shapes.length > MOST_COMPARED && this.field) {
            this.forget();
            return { ...this.page };
        }
        this.prints = list.shapes.map((shape) => ({
            hash:
                stir(
                    list.hash(shape),
                    shape.kind === Kind.Kept ? (sheets?.edition(shape.pointer) ?? 0) : 0,
                ) >> 1,
            box: coverOf(shape),
        }));
        return isSound ? findDamage(before, this.prints) : { ...this.page };
    }
}
