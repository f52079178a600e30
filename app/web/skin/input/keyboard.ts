// Playing a level from the keyboard.
import type { App } from "../app";
import { Phase, PointerAction } from "../records";
import { runOrStop } from "../ui/dock";
import { openMenu } from "../ui/menu";
import { Cursor } from "./cursor";
import type { HeldKeys } from "./held-keys";
import { isKey, letterOf } from "./key-names";

const STEP = 10;
const ZOOM_STEP = 1.25;
const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};
/** The keys that a button or a slider with the focus needs for itself. */
const CONTROL_KEYS = /^(Arrow|Page|Home$|End$|Enter$|Tab$| $)/;

// Each of these returns whether it has used the key.

function undoOrRedo({ game: { c, at } }: App, event: KeyboardEvent): boolean {
    const letter = letterOf(event);

    if (letter === "y" || (letter === "z" && event.shiftKey)) c.dj_game_redo(at);
    else if (letter === "z") c.dj_game_undo(at);
    else return false;
    return true;
}

/** Shift and Tab always leave the scene, even in a level that has a use for Tab. With nothing to
 * build, the level's keys have no other use, and the first press starts the run. */
function pressLevelKey(app: App, event: KeyboardEvent, held: HeldKeys): boolean {
    const { game } = app;
    const index = game.keys().findIndex(({ key }) => isKey(event, key));
    const { phase, has_run_button } = game.status();
    const isOnlyDriven = has_run_button && game.tools().length === 0;

    if (index < 0 || (event.key === "Tab" && event.shiftKey)) return false;
    if (phase !== Phase.Running && !(isOnlyDriven && phase === Phase.Building)) return isOnlyDriven;
    if (!event.repeat) held.press(event.code, index);
    return true;
}

function useCursor(cursor: Cursor, event: KeyboardEvent): boolean {
    const arrow = ARROWS[event.key];
    const step = event.altKey ? 1 : STEP;

    if (arrow) cursor.move(arrow[0] * step, arrow[1] * step, event);
    else if (event.key !== "Enter") return false;
    else if (!event.repeat) cursor.setDown(true, event);
    return true;
}

function chooseTool({ game }: App, event: KeyboardEvent): boolean {
    const index = game
        .tools()
        .findIndex(
            ({ shortcut }, i) => shortcut === letterOf(event) || event.key === String(i + 1),
        );

    if (index >= 0) game.c.dj_game_choose_tool(game.at, index);
    return index >= 0;
}

/** Escape drops what is being made, or else stops the run, or else opens the menu. */
function escape(app: App, canvas: HTMLElement, cursor: Cursor): void {
    const { phase, has_run_button } = app.game.status();

    if (cursor.isDown) cursor.cancel();
    else if (canvas.matches(":active")) app.game.point(PointerAction.Cancel, cursor.position);
    else if (phase !== Phase.Building && has_run_button) runOrStop(app);
    else openMenu(app);
}

function command(app: App, event: KeyboardEvent, cursor: Cursor): boolean {
    const { c, at } = app.game;
    const { x, y } = cursor.position;

    switch (event.key) {
        case " ":
            if (!event.repeat && app.game.status().has_run_button) runOrStop(app);
            return true;
        case "Delete":
        case "Backspace":
            c.dj_game_erase_selected(at);
            return true;
        case "+":
        case "=":
        case "-":
            c.web_zoom(at, event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP, x, y);
            return true;
        case "0":
            c.dj_game_reset_view(at);
            return true;
        default:
            return chooseTool(app, event);
    }
}

export function listenToKeyboard(
    app: App,
    canvas: HTMLElement,
    mark: HTMLElement,
    held: HeldKeys,
): void {
    const cursor = new Cursor(app.game, mark);
    const use = (event: KeyboardEvent): boolean => {
        const isOnScene = event.target === canvas || event.target === document.body;

        if (!isOnScene && CONTROL_KEYS.test(event.key)) return false;
        if (event.key === "Escape") {
            escape(app, canvas, cursor);
            return true;
        }
        if (event.ctrlKey || event.metaKey)
            return undoOrRedo(app, event) || useCursor(cursor, event);
        if (event.altKey) return useCursor(cursor, event);
        return (
            pressLevelKey(app, event, held) ||
            useCursor(cursor, event) ||
            command(app, event, cursor)
        );
    };

    addEventListener("keydown", (event) => {
        if (!canvas.isConnected || document.querySelector("dialog[open]") || !use(event)) return;
        event.preventDefault();
        app.wake();
    });
    addEventListener("keyup", (event) => {
        held.release(event.code);
        if (event.key === "Enter") cursor.setDown(false, event);
        app.wake();
    });
    canvas.addEventListener("blur", () => cursor.cancel());
    canvas.addEventListener("pointerdown", () => cursor.cancel());
}
