// Buttons on the screen for a level's keys.
import type { HeldKeys } from "../input/held-keys";
import { capOf } from "../input/key-names";
import type { Key } from "../records";
import { make } from "./dom";
import { Row } from "./rows";

export interface OfferedKey extends Key {
    isUsable: boolean;
}

export function keyPad(held: HeldKeys): Row<OfferedKey> {
    return new Row<OfferedKey>(
        make("div", { class: "keys" }),
        ({ key, label }) => key + label,
        ({ key, label }, index) => {
            const cap = make("kbd", { "aria-hidden": "true" }, capOf(key));
            const element = make(
                "button",
                { class: "key", title: label },
                cap,
                make("span", {}, label),
            );

            cap.classList.toggle("lettered", /\w/.test(capOf(key)));
            element.addEventListener("pointerdown", (event) => {
                // The scene keeps the focus.
                event.preventDefault();
                element.setPointerCapture(event.pointerId);
                held.press(event.pointerId, index);
            });
            element.addEventListener("lostpointercapture", ({ pointerId }) =>
                held.release(pointerId),
            );
            element.addEventListener("contextmenu", (event) => event.preventDefault());
            // A click that no pointer made comes from the keyboard or a screen reader.
            element.addEventListener("click", ({ detail }) => {
                if (detail === 0) held.tap(index);
            });
            return {
                element,
                update({ isUsable }) {
                    element.toggleAttribute("disabled", !isUsable);
                    element.classList.toggle("down", held.isDown(index));
                },
            };
        },
    );
}
