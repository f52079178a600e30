import { make } from "./dom";

/** Replaces the game with a message. */
export function showFailure(message: string, cause: unknown): void {
    console.error(cause);
    document.body.replaceChildren(make("p", { class: "failure", role: "alert" }, message));
}
