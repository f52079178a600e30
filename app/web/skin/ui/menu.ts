// The menu, and what only it leads to.
import type { App } from "../app";
import { Phase } from "../records";
import { words } from "../words";
import { openDialog } from "./dialog";
import { button, make, roundButton, setAttribute } from "./dom";
import { icon, type IconName } from "./icons";
import { openShare, openWatch } from "./share";
import { toast } from "./toast";

const MOST_PROGRESS_BYTES = 64e6;

export function showMuting(element: HTMLElement, isMuted: boolean): void {
    if (element.getAttribute("aria-pressed") === String(isMuted)) return;
    setAttribute(element, "aria-pressed", isMuted);
    element.replaceChildren(icon(isMuted ? "muted" : "sound"));
}

export function toggleMute(app: App): void {
    app.speaker.toggleMute();
    for (const each of document.querySelectorAll<HTMLElement>(".mute"))
        showMuting(each, app.speaker.isMuted);
}

export function muteButton(app: App): HTMLButtonElement {
    const element = roundButton(words.mute, "sound", () => toggleMute(app));

    element.classList.add("mute");
    showMuting(element, app.speaker.isMuted);
    return element;
}

export function toggleFullScreen(): void {
    const change = document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen();

    change.catch((error: unknown) => console.error(error));
}

function saveProgress(app: App): void {
    const href = URL.createObjectURL(new Blob([app.progress.save()]));

    make("a", { href, download: `${document.title}.djprogress` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

async function loadProgress(app: App, file: File): Promise<void> {
    if (file.size > MOST_PROGRESS_BYTES) {
        toast(words.notProgress);
        return;
    }
    const bytes = new Uint8Array(await file.arrayBuffer());

    if (!app.attempt(() => app.game.loadProgress(bytes))) return;
    app.progress.save();
    if (app.game.pack.n_levels > 1) app.showMap();
    else app.enter(0);
    toast(words.loaded);
}

function chooseProgressFile(app: App): void {
    const input = make("input", { type: "file" });

    input.addEventListener("change", () => {
        const file = input.files?.[0];

        if (file) loadProgress(app, file).catch((error: unknown) => toast(String(error)));
    });
    input.click();
}

function openKeyboardHelp(): void {
    const rows = [
        [words.space, words.runOrStop],
        ["← ↑ ↓ →", words.movePointer],
        ["↵", words.pressPointer],
        ["1 … 9", words.chooseTool],
        ["⌫", words.eraseSelected],
        ["Ctrl Z", words.undo],
        ["Ctrl Y", words.redo],
        ["+ −", words.zoom],
        ["0", words.fit],
        ["Esc", words.menu],
    ];
    const terms = rows.flatMap(([keys, does]) => [
        make("dt", {}, make("kbd", {}, keys)),
        make("dd", {}, does),
    ]);

    openDialog(words.keyboard, make("dl", {}, ...terms));
}

export function openMenu(app: App): void {
    const { c, at } = app.game;
    const status = app.game.status();
    const isInLevel = status.phase !== Phase.Map;
    const item = (label: string, picture: IconName, action: () => void) =>
        button("item", label, picture, () => {
            dialog.close();
            action();
        });
    const option = (label: string, picture: IconName, isOn: () => boolean, toggle: () => void) => {
        const element = button("item", label, picture, () => {
            toggle();
            setAttribute(element, "aria-checked", isOn());
        });

        setAttribute(element, "role", "switch");
        setAttribute(element, "aria-checked", isOn());
        return element;
    };
    const startAgain = () => {
        c.dj_game_stop(at);
        if (status.has_run_button) c.dj_game_clear(at);
    };
    const items = make(
        "div",
        { class: "items" },
        isInLevel && item(words.startAgain, "again", startAgain),
        isInLevel && item(words.fit, "fit", () => c.dj_game_reset_view(at)),
        isInLevel && item(words.share, "share", () => openShare(app)),
        item(words.watchBuild, "watch", () => openWatch(app)),
        option(
            words.mute,
            "muted",
            () => app.speaker.isMuted,
            () => toggleMute(app),
        ),
        option(
            words.reduceMotion,
            "still",
            () => app.isStill,
            () => app.toggleStillness(),
        ),
        document.fullscreenEnabled && item(words.fullScreen, "expand", toggleFullScreen),
        item(words.saveProgress, "save", () => saveProgress(app)),
        item(words.loadProgress, "load", () => chooseProgressFile(app)),
        matchMedia("(pointer: coarse)").matches
            ? false
            : item(words.keyboard, "keyboard", openKeyboardHelp),
    );
    const dialog = openDialog(
        words.menu,
        items,
        !app.progress.isKept && make("p", { class: "warning" }, words.notKept),
    );

    dialog.classList.add("menu");
}

export function menuButton(app: App): HTMLButtonElement {
    return roundButton(words.menu, "menu", () => openMenu(app));
}
