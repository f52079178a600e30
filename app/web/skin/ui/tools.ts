// The strip of tools, with their prices.
import type { App } from "../app";
import { numeral, say } from "../language";
import type { Tool } from "../records";
import { words } from "../words";
import { make, setAttribute, setShown, setText } from "./dom";
import { Row } from "./rows";

export interface OfferedTool extends Tool {
    isChosen: boolean;
    isUsable: boolean;
}

function priceOf({ price, is_priced_by_length, is_priced_by_area }: Tool): string {
    if (price <= 0) return "";
    if (is_priced_by_area) return say(words.perSquareMetre, price);
    return is_priced_by_length ? say(words.perMetre, price) : numeral(price);
}

export function toolStrip(app: App): Row<OfferedTool> {
    const strip = make("div", { class: "tools", role: "group", "aria-label": words.tools });

    return new Row<OfferedTool>(
        strip,
        // One name may stand for another colour or other parts in the next level.
        (tool) => `${app.game.status().level} ${tool.name}`,
        (first, index) => {
            const price = make("span", { class: "price" });
            const count = make("span", { class: "count", role: "img" });
            const element = make(
                "button",
                { class: "tool", title: first.hint, "data-tool": first.name },
                app.stills.icon(index),
                make("span", { class: "name" }, first.label),
                price,
                count,
            );

            element.addEventListener("click", () =>
                app.game.c.dj_game_choose_tool(app.game.at, index),
            );
            return {
                element,
                update(tool) {
                    setText(price, priceOf(tool));
                    setShown(count, tool.n_left >= 0);
                    setText(count, String(tool.n_left));
                    setAttribute(count, "aria-label", say(words.left, tool.n_left));
                    setAttribute(element, "aria-pressed", tool.isChosen);
                    element.toggleAttribute("disabled", !tool.isUsable);
                },
            };
        },
    );
}
