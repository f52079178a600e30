// Keeps the pixels of dj_paint_kept(), so that a jigsaw of many pieces is not drawn in each frame.
import type { Keeper, Pointer } from "../exports";
import type { Point } from "../records";
import type { Runtime } from "../runtime";
import { type Box, emptyBox, include, intersection, isEmpty, rectangleOf, roundOut } from "./box";
import { type Pen, penOf } from "./canvas";
import type { Pictures } from "./pictures";
import { readShapes, type Shape, ShapeList } from "./shapes";
import { Surface } from "./surface";

interface Sheet {
    owner: string;
    surface: Surface;
    isUsed: boolean;
    /** All that decides its pixels but the anchor: as it is now, and as it was drawn. */
    look: string;
    drawnLook: string;
    anchor: Point;
    drawnAnchor: Point;
    bounds: Box;
    edition: number;
}

export class Sheets implements Keeper {
    private readonly all = new Map<number, Sheet>();
    /** Numbers both sheets and their editions. */
    private counter = 0;

    constructor(
        private readonly runtime: Runtime,
        private readonly screen: Surface,
        private readonly pictures: Pictures,
    ) {}

    /** Call it before each list is filled. It drops the sheets that the last did not use. */
    begin(): void {
        for (const [number, sheet] of this.all) {
            if (!sheet.isUsed) this.all.delete(number);
            sheet.isUsed = false;
        }
    }

    take(slot: number, paint: Pointer, key: bigint, scale: number, x: number, y: number): number {
        const owner = `${slot} ${paint}`;
        const found = [...this.all].find(([, sheet]) => sheet.owner === owner && !sheet.isUsed);
        const [number, sheet] = found ?? this.add(owner);
        const { page, density } = this.screen;

        sheet.isUsed = true;
        sheet.anchor = { x, y };
        sheet.look = [key, scale, page.right, page.bottom, density, this.pictures.edition].join();
        return number;
    }

    isStale(number: number): boolean {
        const { look, drawnLook, anchor, drawnAnchor, bounds } = this.sheet(number);
        const { right, bottom } = this.screen.page;
        const holdsAll =
            bounds.left >= 0 && bounds.top >= 0 && bounds.right <= right && bounds.bottom <= bottom;
        const hasMoved = anchor.x !== drawnAnchor.x || anchor.y !== drawnAnchor.y;

        return look !== drawnLook || (hasMoved && !holdsAll);
    }

    draw(number: number, draft: Pointer): void {
        const sheet = this.sheet(number);
        const list = new ShapeList(readShapes(this.runtime, draft));

        sheet.surface.resize(this.screen.page.right, this.screen.page.bottom, this.screen.density);
        sheet.surface.show(list, { pictures: this.pictures });
        sheet.bounds = list.shapes.reduce(include, emptyBox());
        sheet.drawnLook = sheet.look;
        sheet.drawnAnchor = sheet.anchor;
        sheet.edition = ++this.counter;
    }

    place(number: number, box: Pointer, shift: Pointer): void {
        const { anchor, drawnAnchor, bounds } = this.sheet(number);
        const { density } = this.screen;
        const x = Math.round((anchor.x - drawnAnchor.x) * density) / density;
        const y = Math.round((anchor.y - drawnAnchor.y) * density) / density;
        const write = (at: Pointer, values: number[]) =>
            values.forEach((value, i) => this.runtime.view.setFloat64(at + 8 * i, value, true));

        write(box, [bounds.left + x, bounds.top + y, bounds.right + x, bounds.bottom + y]);
        write(shift, [x, y]);
    }

    edition(number: number): number {
        return this.sheet(number).edition;
    }

    paint(pen: Pen, shape: Shape): void {
        const { surface, bounds } = this.sheet(shape.pointer);
        const { density } = surface;
        const area = intersection(roundOut(bounds, density), surface.page);
        const [x, y, width, height] = rectangleOf(area);
        const source = [x * density, y * density, width * density, height * density] as const;

        if (!isEmpty(area))
            pen.drawImage(surface.pen.canvas, ...source, x + shape.ax, y + shape.ay, width, height);
    }

    private add(owner: string): [number, Sheet] {
        const anchor = { x: 0, y: 0 };
        const sheet = {
            owner,
            surface: new Surface(penOf(new OffscreenCanvas(1, 1))),
            isUsed: false,
            look: "",
            drawnLook: "",
            anchor,
            drawnAnchor: anchor,
            bounds: emptyBox(),
            edition: 0,
        };

        this.all.set(++this.counter, sheet);
        return [this.counter, sheet];
    }

    private sheet(number: number): Sheet {
        const sheet = this.all.get(number);

        if (!sheet) throw new Error(`there is no sheet ${number}`);
        return sheet;
    }
}
