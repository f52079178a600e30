import { words } from "../words";
import { make, roundButton } from "./dom";

/** Opens a modal dialog, in place of any other. The game pauses while one is open. */
export function openDialog(title: string, ...content: (Node | false)[]): HTMLDialogElement {
    const close = roundButton(words.close, "close", () => dialog.close());
    const header = make("header", {}, make("h2", {}, title), close);
    const dialog: HTMLDialogElement = make(
        "dialog",
        { "aria-label": title },
        make("div", {}, header, ...content),
    );

    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    dialog.addEventListener("close", () => dialog.remove());
    // Only the backdrop is a part of the dialog that its content does not cover.
    dialog.addEventListener("pointerdown", ({ target }) => {
        if (target === dialog) dialog.close();
    });
    document.body.appendChild(dialog).showModal();
    dialog.querySelector<HTMLElement>("[data-first]")?.focus();
    return dialog;
}
