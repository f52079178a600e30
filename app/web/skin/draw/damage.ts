// Where one shape list differs from the last.
import { areaOf, type Box, emptyBox, include, intersection, isEmpty } from "./box";
import { isDot, type Sources } from "./ink";
import { coverOf, Kind, type ShapeList, stir } from "./shapes";

const MOST_BOXES = 8;
/** Drawing a box apart costs about as much as filling this many square pixels. */
const BOX_COST = 10000;

/** What is remembered of a shape. */
export interface Print {
    hash: number;
    box: Box;
}

/** In the list's order. Dots that follow each other share one, since there may be thousands. */
export function printsOf(list: ShapeList, { sheets }: Sources): Print[] {
    const prints: Print[] = [];
    let dots: Print | undefined;

    for (const shape of list.shapes) {
        const edition = shape.kind === Kind.Kept ? (sheets?.edition(shape.pointer) ?? 0) : 0;
        const hash = stir(list.hash(shape), edition) >> 1;

        if (!isDot(shape)) {
            dots = undefined;
            prints.push({ hash, box: coverOf(shape) });
            continue;
        }
        if (!dots) prints.push((dots = { hash: 0, box: emptyBox() }));
        dots.hash = stir(dots.hash, hash) >> 1;
        include(dots.box, shape);
    }
    return prints;
}

/** Joins the box to the one of `damage` that grows least by it, unless it is cheaper apart. */
export function addDamage(damage: Box[], { left, top, right, bottom }: Box): void {
    const box = { left, top, right, bottom };
    let leastWaste = damage.length < MOST_BOXES ? BOX_COST : Infinity;
    let nearest: Box | undefined;

    for (const other of damage) {
        const waste = areaOf(include({ ...other }, box)) - areaOf(other) - areaOf(box);

        if (waste < leastWaste) [leastWaste, nearest] = [waste, other];
    }
    if (!nearest) {
        damage.push(box);
    } else if (areaOf(nearest) < areaOf(include(box, nearest))) {
        damage.splice(damage.indexOf(nearest), 1);
        addDamage(damage, box);
    }
}

/** A few boxes that hold all shapes other than some that both lists have in the same order. */
export function findDamage(before: Print[], after: Print[], page: Box): Box[] {
    const places = new Map<number, number>();
    const damage: Box[] = [];
    let next = 0;
    const add = ({ box }: Print) => {
        const shown = intersection(box, page);

        if (!isEmpty(shown)) addDamage(damage, shown);
    };

    before.forEach((print, place) => places.set(print.hash, place));
    for (const print of after) {
        const place = before[next]?.hash === print.hash ? next : (places.get(print.hash) ?? -1);

        if (place >= next && before[place]?.box.left === print.box.left) {
            if (place > next) before.slice(next, place).forEach(add);
            next = place + 1;
        } else {
            add(print);
        }
    }
    before.slice(next).forEach(add);
    return damage;
}
