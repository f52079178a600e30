// Sliders and switches for what the rules let a player change in the selected part.
import type { App } from "../app";
import type { Setting } from "../records";
import { make, setAttribute, setText } from "./dom";
import { Row } from "./rows";

export function settingsPanel(app: App): Row<Setting> {
    const { c, at } = app.game;

    return new Row<Setting>(
        make("div", { class: "settings" }),
        (setting) => setting.label,
        ({ label, is_flag }, index) => {
            const input = make("input", {
                type: is_flag ? "checkbox" : "range",
                "aria-label": label,
            });
            const value = make("b", { "aria-hidden": "true" });

            input.addEventListener("input", () => {
                c.dj_game_change_setting(
                    at,
                    index,
                    is_flag ? Number(input.checked) : input.valueAsNumber,
                );
                app.wake();
            });
            return {
                element: make("label", {}, make("span", {}, label), value, input),
                update(setting) {
                    setText(value, setting.text);
                    if (is_flag) {
                        input.checked = setting.value !== 0;
                        return;
                    }
                    setAttribute(input, "min", String(setting.min));
                    setAttribute(input, "max", String(setting.max));
                    setAttribute(input, "step", String(setting.step || "any"));
                    setAttribute(input, "aria-valuetext", setting.text);
                    if (input.valueAsNumber !== setting.value) input.value = String(setting.value);
                },
            };
        },
    );
}
