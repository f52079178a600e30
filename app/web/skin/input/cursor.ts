import type { Game } from "../game";
import { type Point, PointerAction, PointerFlag } from "../records";

/** How near the window's edge it goes, before the view moves in its place. */
const MARGIN = 24;

/** A pointer that the keyboard moves. */
export class Cursor {
    isDown = false;
    private at?: Point;

    constructor(
        private readonly game: Game,
        private readonly mark: HTMLElement,
    ) {}

    get position(): Point {
        return this.at ?? { x: Math.round(innerWidth / 2), y: Math.round(innerHeight / 2) };
    }

    move(dx: number, dy: number, event: KeyboardEvent): void {
        const wanted = { x: this.position.x + dx, y: this.position.y + dy };
        const x = Math.min(Math.max(wanted.x, MARGIN), innerWidth - MARGIN);
        const y = Math.min(Math.max(wanted.y, MARGIN), innerHeight - MARGIN);

        if (x !== wanted.x || y !== wanted.y)
            this.game.c.web_pan(this.game.at, x - wanted.x, y - wanted.y);
        this.at = { x, y };
        this.send(PointerAction.Move, event);
    }

    setDown(isDown: boolean, event: KeyboardEvent): void {
        if (isDown === this.isDown) return;
        this.isDown = isDown;
        this.send(isDown ? PointerAction.Press : PointerAction.Release, event);
    }

    cancel(): void {
        if (this.isDown) this.game.point(PointerAction.Cancel, this.position);
        this.isDown = false;
        this.mark.hidden = true;
    }

    private send(action: PointerAction, { ctrlKey, shiftKey }: KeyboardEvent): void {
        const { x, y } = this.position;

        this.mark.hidden = false;
        this.mark.style.translate = `${x}px ${y}px`;
        this.game.point(
            action,
            { x, y },
            (ctrlKey ? PointerFlag.NoSnap : 0) | (shiftKey ? PointerFlag.Angles : 0),
        );
    }
}
