// Keeps the pixels of the pictures at the back of a scene while they stand still. Copying those is
// many times as fast as scaling each picture again, wherever something moves in front of it.
import { rectangleOf } from "./box";
import { penOf } from "./canvas";
import type { Print } from "./damage";
import { ink, type Inking } from "./ink";
import { Kind, type Shape } from "./shapes";

function countShared(before: Print[], after: Print[]): number {
    const first = before.findIndex((print, i) => print.hash !== after[i]?.hash);

    return first < 0 ? before.length : first;
}

export class Scenery {
    private pen?: OffscreenCanvasRenderingContext2D;
    /** How many of the list's first shapes `pen` holds. */
    private count = 0;

    constructor(private readonly field: string) {}

    /** Call it for each list, with a view of the whole page. `before` is empty if the last list
     * was drawn in another way. */
    follow(inking: Inking, before: Print[], after: Print[]): void {
        const [backdrop = []] = inking.list.layers;
        // Once it has begun it only shrinks, so that a picture that blinks is not drawn again twice
        // for each blink. Glow lies under all of its layer, which cannot then be split.
        const count = backdrop.some((shape) => shape.glow)
            ? 0
            : Math.min(countShared(before, after), this.count || backdrop.length);

        if (count === this.count) return;
        const shapes = backdrop.slice(0, count);

        while (shapes.length > 0 && shapes[shapes.length - 1]?.kind !== Kind.Image) shapes.pop();
        this.count = shapes.length;
        if (shapes.length > 0) this.draw(inking, shapes);
    }

    /** Paints the field and the backdrop's layer over the view. */
    ink(inking: Inking): void {
        const { pen, density, view } = inking;
        const [backdrop = []] = inking.list.layers;
        const area = rectangleOf(view);

        if (this.pen && this.count > 0) {
            const [x = 0, y = 0, width = 0, height = 0] = area.map((each) =>
                Math.round(density * each),
            );

            pen.save();
            pen.resetTransform();
            pen.drawImage(this.pen.canvas, x, y, width, height, x, y, width, height);
            pen.restore();
        } else {
            pen.fillStyle = this.field;
            pen.fillRect(...area);
        }
        ink(inking, [backdrop.slice(this.count)]);
    }

    private draw(inking: Inking, shapes: Shape[]): void {
        const { width, height } = inking.pen.canvas;
        const pen = (this.pen ??= penOf(new OffscreenCanvas(1, 1), true));

        Object.assign(pen.canvas, { width, height });
        pen.fillStyle = this.field;
        pen.fillRect(0, 0, width, height);
        pen.scale(inking.density, inking.density);
        ink({ ...inking, pen }, [shapes]);
    }
}
