// A canvas that shows one shape list after another, and draws only where they differ.
import { type Box, emptyBox, intersection, isEmpty, rectangleOf, roundOut } from "./box";
import { clipTo, type Pen } from "./canvas";
import { addDamage, findDamage, type Print, printsOf } from "./damage";
import { Detail } from "./detail";
import { ink, type Inking, type Sources } from "./ink";
import { Mirror } from "./mirror";
import { Scenery } from "./scenery";
import type { ShapeList } from "./shapes";

/** The colour behind a level. */
export const FIELD = "#ffffff";

/** Glow fades out as its area grows from this many square pixels to twice as many. */
const GLOW_BUDGET = 2e6;

export class Surface {
    page: Box = emptyBox();
    density = 1;
    private prints: Print[] = [];
    /** All else that decides the pixels. */
    private setting = "";
    private readonly scenery?: Scenery;

    /** `field` is a colour, as #rrggbb. Without one the surface is transparent. */
    constructor(
        readonly pen: Pen,
        private readonly field?: string,
    ) {
        if (field) this.scenery = new Scenery(field);
    }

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
        const { pen, page, density } = this;
        const mirrors = detail >= Detail.Unlit ? Mirror.allIn(list) : [];
        const affordable = Math.min(Math.max(2 - list.facts.glow_area / GLOW_BUDGET, 0), 1);
        const glow = detail === Detail.Full ? Math.ceil(4 * affordable) / 4 : 0;
        const setting = [
            glow,
            mirrors.length,
            sources.pictures?.edition,
            list.facts.reflection_depth,
        ].join();
        const before = setting === this.setting ? this.prints : undefined;
        const inking = { ...sources, pen, list, view: page, density, glow };

        this.setting = setting;
        this.prints = printsOf(list, sources);
        this.scenery?.follow(inking, before ?? [], this.prints);

        const damage = before ? findDamage(before, this.prints, page) : [page];

        for (const image of damage.flatMap((box) => mirrors.map((mirror) => mirror.imageOf(box))))
            if (!isEmpty(image)) addDamage(damage, image);
        for (const box of damage)
            this.redraw({ ...inking, view: roundOut(intersection(box, page), density) }, mirrors);
    }

    private redraw(inking: Inking, mirrors: Mirror[]): void {
        const { pen, density, view, list } = inking;

        pen.save();
        pen.scale(density, density);
        clipTo(pen, view);
        if (this.scenery) {
            this.scenery.ink(inking);
        } else {
            pen.clearRect(...rectangleOf(view));
            ink(inking, list.layers.slice(0, 1));
        }
        for (const mirror of mirrors)
            mirror.ink(inking, mirrors.length === 1 ? this.field : undefined);
        ink(inking, list.layers.slice(1));
        pen.restore();
    }
}
