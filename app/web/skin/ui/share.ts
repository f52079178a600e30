// Giving a build to someone, and watching theirs.
import type { App } from "../app";
import { Fault } from "../runtime";
import { words } from "../words";
import { openDialog } from "./dialog";
import { button, focusedFirst, make, setText } from "./dom";

function copyField(label: string, value: string): HTMLElement {
    const input = make("input", { readonly: "", value });
    const copy = button("primary", words.copy, undefined, () => {
        input.select();
        // Unlike the clipboard API, this works in a portal's frame and on a plain http host.
        // eslint-disable-next-line @typescript-eslint/no-deprecated
        if (document.execCommand("copy")) copy.replaceChildren(words.copied);
        copy.focus();
    });

    return make("div", { class: "field" }, make("label", {}, label, input), focusedFirst(copy));
}

export function openShare(app: App): void {
    const code = app.game.shareCode();
    // Nobody else can open a file on this machine, or the address of a portal's frame.
    const hasAddress = location.protocol.startsWith("http") && window.top === window;
    const link = `${location.href.split("#")[0] ?? ""}#${code}`;

    openDialog(
        words.share,
        hasAddress && copyField(words.shareLink, link),
        copyField(words.shareCode, code),
    );
}

export function openWatch(app: App): void {
    const input = make("input", {
        autocapitalize: "off",
        autocomplete: "off",
        spellcheck: "false",
    });
    const refusal = make("p", { class: "warning", role: "alert" });
    const watch = () => {
        try {
            app.game.watch(input.value.trim());
        } catch (error) {
            if (!(error instanceof Fault)) throw error;
            setText(refusal, error.message);
            return;
        }
        dialog.close();
        app.showLevel();
    };
    const label = make("label", {}, words.pasteCode, focusedFirst(input));
    const field = make(
        "div",
        { class: "field" },
        label,
        button("primary", words.watch, undefined, watch),
    );
    const dialog = openDialog(words.watchBuild, field, refusal);

    // A sandboxed frame may forbid forms, so there is none to submit.
    input.addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        watch();
    });
}
