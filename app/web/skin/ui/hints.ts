import type { Game } from "../game";
import { words } from "../words";
import { openDialog } from "./dialog";
import { button, make, setShown } from "./dom";

/** Asking for hints opens the first. Each of the others takes another request. */
export function openHints(game: Game): void {
    const list = make("ol", { class: "hints", "aria-live": "polite" });
    const update = () => {
        const hints = game.hints();
        const fresh = hints.filter(Boolean).slice(list.children.length);

        list.append(...fresh.map((hint) => make("li", { dir: "auto" }, hint)));
        setShown(more, hints.includes(""));
    };
    const more = button("primary", words.nextHint, "hint", () => {
        game.c.dj_game_open_hint(game.at);
        update();
    });

    if (!game.hints()[0]) game.c.dj_game_open_hint(game.at);
    update();
    openDialog(words.hints, list, more);
}
