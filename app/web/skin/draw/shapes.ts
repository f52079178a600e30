// Reads a DjShapeList out of the runtime's memory. <dejeweled/shapes.h> says what the fields mean,
// and glue/drawing.c asserts their offsets.
import type { Pointer } from "../exports";
import type { Runtime } from "../runtime";
import type { Box } from "./box";

export const enum Kind {
    Line,
    Endless,
    Disc,
    Path,
    Text,
    Image,
    Kept,
}

export const DASHED = 1;
export const MIRROR = 8;
export const OVERLAY = 32;
export const TILED = 64;
export const UNCLIPPED = 128;

/** DjVerb */
const Verb = { Move: 0, Line: 1, Curve: 2, Close: 3 };
const POINTS_OF_VERB = [1, 1, 3, 0];
const DEPTHS = [-2, -1, 0, 1, 2, 3];
const SHAPE_SIZE = 120;
const POINT_SIZE = 16;

/** A box in a picture's unit square, y up. */
export type Crop = Record<"left" | "bottom" | "right" | "top", number>;

interface ListFacts {
    verbs: Pointer;
    n_verbs: number;
    points: Pointer;
    n_points: number;
    glow_area: number;
    reflection_depth: number;
    reflection_opacity: number;
}

/** A copy of some of the runtime's memory. */
class Block {
    readonly words: Int32Array;
    readonly doubles: Float64Array;

    constructor(copy: ArrayBuffer) {
        this.words = new Int32Array(copy);
        this.doubles = new Float64Array(copy, 0, copy.byteLength >> 3);
    }

    hash(seed: number, offset: number, size: number): number {
        const { words } = this;
        let hash = seed;

        for (let i = offset >> 2; i < (offset + size) >> 2; i++) hash = stir(hash, words[i] ?? 0);
        return hash;
    }
}

export function stir(hash: number, word: number): number {
    const mixed = Math.imul(hash ^ word, 0x9e3779b1);

    return mixed ^ (mixed >>> 15);
}

/** Its fields are read on demand, since a frame may have thousands of shapes. */
export class Shape implements Readonly<Box> {
    text = "";

    constructor(
        readonly block: Block,
        readonly offset: number,
    ) {}

    private word(field: number): number {
        return this.block.words[(this.offset + field) >> 2] ?? 0;
    }

    private double(field: number): number {
        return this.block.doubles[(this.offset + field) >> 3] ?? 0;
    }

    get kind(): Kind {
        // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- C has the same enum.
        return this.word(0);
    }
    get flags(): number {
        return this.word(4);
    }
    get stroke(): number {
        return this.word(8);
    }
    get fill(): number {
        return this.word(12);
    }
    get glow(): number {
        return this.word(16);
    }
    get core(): number {
        return this.word(20);
    }
    get halfWidth(): number {
        return this.double(24);
    }
    get glowReach(): number {
        return this.double(32);
    }
    get angle(): number {
        return this.double(32);
    }
    get left(): number {
        return this.double(40);
    }
    get top(): number {
        return this.double(48);
    }
    get right(): number {
        return this.double(56);
    }
    get bottom(): number {
        return this.double(64);
    }
    get ax(): number {
        return this.double(72);
    }
    get ay(): number {
        return this.double(80);
    }
    get bx(): number {
        return this.double(88);
    }
    get by(): number {
        return this.double(96);
    }
    get radius(): number {
        return this.double(104);
    }
    get firstVerb(): number {
        return this.word(72);
    }
    get nVerbs(): number {
        return this.word(76);
    }
    get firstPoint(): number {
        return this.word(80);
    }
    get place(): number {
        return this.word(84);
    }
    /** Its `text` or its `pixels`. */
    get pointer(): Pointer {
        return this.word(112);
    }
}

/** A box that holds all of the shape. The list can only guess how wide the browser's font is. */
export function coverOf(shape: Shape): Box {
    if (shape.kind !== Kind.Text) return shape;
    const { left, top, right, bottom } = shape;
    const spare = (right - left) / 2;

    return { left: left - spare, top, right: right + spare, bottom };
}

/** A copy of a list, which outlasts changes to it and can be sent to another thread. */
export interface ShapeData {
    facts: ListFacts;
    verbs: ArrayBuffer;
    points: ArrayBuffer;
    /** From the backdrop up. */
    layers: ArrayBuffer[];
    /** Of each text and each image, in order. */
    texts: string[];
    /** Those that name pictures. */
    pictures: string[];
}

function shapesIn(layer: ArrayBuffer): Shape[] {
    const block = new Block(layer);
    const shapes = [];

    for (let offset = 0; offset < layer.byteLength; offset += SHAPE_SIZE)
        shapes.push(new Shape(block, offset));
    return shapes;
}

export function readShapes(runtime: Runtime, list: Pointer): ShapeData {
    const facts = runtime.read(() => runtime.c.web_read_list(list)) as ListFacts;
    const copy = (at: Pointer, size: number) => runtime.c.memory.buffer.slice(at, at + size);
    const layers = DEPTHS.map((depth) => {
        const first = runtime.c.dj_shape_list_layer(list, depth, runtime.out);

        return copy(first, SHAPE_SIZE * runtime.outNumber);
    });
    const texts = [];
    const pictures = [];

    for (const { kind, pointer } of layers.flatMap(shapesIn)) {
        if (kind !== Kind.Text && kind !== Kind.Image) continue;
        const text = runtime.text(pointer);

        texts.push(text);
        if (kind === Kind.Image) pictures.push(text);
    }
    return {
        facts,
        verbs: copy(facts.verbs, 4 * facts.n_verbs),
        points: copy(facts.points, POINT_SIZE * facts.n_points),
        layers,
        texts,
        pictures,
    };
}

export class ShapeList {
    /** From the backdrop up. */
    readonly layers: Shape[][];
    readonly shapes: Shape[];
    readonly facts: ListFacts;
    private readonly verbs: Int32Array;
    private readonly points: Block;

    constructor({ facts, verbs, points, layers, texts }: ShapeData) {
        let next = 0;

        this.facts = facts;
        this.verbs = new Int32Array(verbs);
        this.points = new Block(points);
        this.layers = layers.map(shapesIn);
        this.shapes = ([] as Shape[]).concat(...this.layers);
        for (const shape of this.shapes)
            if (shape.kind === Kind.Text || shape.kind === Kind.Image)
                shape.text = texts[next++] ?? "";
    }

    /** Adds the shape's line, circle or outline to the current path. */
    trace(pen: CanvasPath, shape: Shape): void {
        if (shape.kind === Kind.Disc) {
            pen.arc(shape.ax, shape.ay, shape.radius, 0, 2 * Math.PI);
        } else if (shape.kind === Kind.Path || shape.kind === Kind.Image) {
            this.tracePath(pen, shape);
        } else {
            // A canvas draws no caps on a line of no length.
            pen.moveTo(shape.ax, shape.ay);
            pen.lineTo(shape.bx + 1e-3, shape.by);
        }
    }

    /** The map from an image's unit square, y up, into pixels. */
    place(shape: Shape): DOMMatrix {
        return DOMMatrix.fromFloat64Array(
            this.points.doubles.slice(2 * shape.place, 2 * shape.place + 6),
        );
    }

    /** The part of that square which shows. */
    crop(shape: Shape): Crop {
        const first = 2 * shape.place + 6;
        const [left = 0, bottom = 0, right = 1, top = 1] = this.points.doubles.subarray(
            first,
            first + 4,
        );

        return { left, bottom, right, top };
    }

    /** Of all that decides how the shape looks, except the pixels of a picture or a sheet. */
    hash(shape: Shape): number {
        const isOutline = shape.kind === Kind.Path || shape.kind === Kind.Image;
        let hash = shape.block.hash(0, shape.offset, isOutline ? 72 : 112);
        let count = 0;

        for (let i = 0; i < shape.text.length; i++) hash = stir(hash, shape.text.charCodeAt(i));
        if (!isOutline) return hash;
        for (const verb of this.verbsOf(shape)) count += POINTS_OF_VERB[verb] ?? 0;
        if (shape.kind === Kind.Image)
            hash = this.points.hash(hash, POINT_SIZE * shape.place, 5 * POINT_SIZE);
        return this.points.hash(hash, POINT_SIZE * shape.firstPoint, POINT_SIZE * count);
    }

    private verbsOf({ firstVerb, nVerbs }: Shape): Int32Array {
        return this.verbs.subarray(firstVerb, firstVerb + nVerbs);
    }

    private tracePath(pen: CanvasPath, shape: Shape): void {
        const { doubles } = this.points;
        let index = 2 * shape.firstPoint;
        const next = () => doubles[index++] ?? 0;

        for (const verb of this.verbsOf(shape)) {
            if (verb === Verb.Move) pen.moveTo(next(), next());
            else if (verb === Verb.Line) pen.lineTo(next(), next());
            else if (verb === Verb.Close) pen.closePath();
            else pen.bezierCurveTo(next(), next(), next(), next(), next(), next());
        }
    }
}
