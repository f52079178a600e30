import type { App } from "../app";
import { say } from "../language";
import { words } from "../words";
import { button, focusedFirst, make } from "./dom";
import { jewel } from "./icons";
import { starTotal } from "./map";
import { menuButton, muteButton } from "./menu";

export function titleScreen(app: App): HTMLElement {
    const { game } = app;
    const { author, n_levels } = game.pack;
    const levels = game.levels();
    const hasBegun = levels.some((level) => level.is_won);
    const suggested = game.c.dj_game_suggested_level(game.at);
    const play = button("big primary", hasBegun ? words.goOn : words.play, "play", () =>
        app.enter(suggested),
    );
    // Three of the levels, fanned out like cards.
    const shown = new Set([suggested, Math.floor(n_levels / 2), n_levels - 1]);
    const cards = [...shown].map((level) => app.stills.thumbnail(level, 400, 260));

    return make(
        "section",
        { class: "screen title" },
        make("nav", {}, muteButton(app), menuButton(app)),
        make("div", { class: "cards", "aria-hidden": "true" }, ...cards),
        make(
            "div",
            { class: "words" },
            jewel(),
            make("h1", { dir: "auto" }, document.title),
            author && make("p", { dir: "auto" }, say(words.byAuthor, author)),
            focusedFirst(play),
            n_levels > 1 && button("big", words.levels, "map", () => app.showMap()),
            hasBegun && starTotal(levels),
        ),
        make("footer", {}, words.madeWith),
    );
}
