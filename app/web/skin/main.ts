// Starts the game from the data blocks of the page that holds this script.
import { publish } from "./api";
import { App } from "./app";
import { Game } from "./game";
import { chooseLanguage } from "./language";
import { unpack } from "./payload";
import { Fault, Runtime } from "./runtime";
import { showFailure } from "./ui/failure";
import { words } from "./words";

async function start(): Promise<App> {
    const [runtime, baked] = await Promise.all([
        unpack(document.getElementById("runtime")).then((code) => Runtime.start(code)),
        unpack(document.getElementById("game")),
    ]);

    await chooseLanguage(runtime);
    return new App(new Game(runtime, baked));
}

const starting = start();

publish(starting);
starting.catch((error: unknown) => {
    showFailure(error instanceof Fault ? error.message : words.cannotStart, error);
});
