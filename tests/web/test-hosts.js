// Where the page may run, what it may reach, and what a level's text may do.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchChromium, serve, visit } from "./browser.js";
import { bundled, exportPage, RAMP, rampLevel, write } from "./files.js";
import { WON } from "./player.js";

const browser = await launchChromium();
const ramp = exportPage(write("ramp.djlevel", rampLevel()));

after(() => browser.close());

test("a game with music asks its host for the page alone, and may ask for no more", async (t) => {
    const waltz = bundled("bright-ideas/little-waltz");
    const { origin, requests } = await serve(t, { "/game.html": waltz });
    const prepare = (page) =>
        page.evaluateOnNewDocument(() => {
            const { start, stop } = AudioBufferSourceNode.prototype;

            // Of all the sounds, only the music lasts for seconds.
            AudioBufferSourceNode.prototype.start = function (...rest) {
                if (this.buffer.duration > 5) window.music = "playing";
                start.apply(this, rest);
            };
            AudioBufferSourceNode.prototype.stop = function () {
                window.music = "stopped";
                stop.call(this);
            };
        });
    const options = { prepare, expectedErrors: /Content Security Policy/ };

    await visit(browser, origin + "/game.html", options, async (player) => {
        await player.press("Run");
        await player.frame.waitForFunction(() => window.music === "playing");
        await player.press("Mute");
        assert.equal(await player.frame.evaluate(() => window.music), "stopped");
        await assert.rejects(player.frame.evaluate(() => fetch("/other")));
    });
    assert.deepEqual(requests, ["/game.html"]);
});

test("it plays in a sandboxed frame, and says that progress is not kept", async (t) => {
    const portal = write(
        "portal.html",
        `<link rel="icon" href="data:,"><body style="margin: 0">
         <iframe sandbox="allow-scripts" src="game.html" width="800" height="600" frameborder="0">`,
    );
    const { origin } = await serve(t, { "/": portal, "/game.html": ramp });

    await visit(browser, origin + "/", {}, async (player) => {
        assert.match(await player.text(".toasts p"), /not keeping your progress/);
        await player.press("Wall");
        await player.drag(...RAMP);
        assert.equal((await player.run()).phase, WON);
        await player.press("Share");
        assert.match(await player.text("dialog input"), /^[\w-]+$/);
    });
});

test("a level's text stays text", async () => {
    const text = `</title></script><!--<script>window.ran=1</script><img src=x onerror="window.ran=1">%s&amp;`;
    const xml = text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

    write("loud.djlevel", rampLevel(xml).replace("Build a ramp.", xml));
    write("quiet.djlevel", rampLevel());
    const pack = write(
        "loud.djproject",
        `<project version="1" title="${xml}" author="${xml}">
           <level file="loud.djlevel" win-text="${xml}"/><level file="quiet.djlevel"/>
         </project>`,
    );
    // The policy would stop a script in any case. This shows that none is there to be stopped.
    const prepare = (page) => page.setBypassCSP(true);

    await visit(browser, exportPage(pack), { prepare }, async (player) => {
        assert.equal(await player.page.title(), text);
        assert.equal(await player.text("h1"), text);
        assert.equal(await player.text(".words p"), "by " + text);
        await player.press("Levels");
        assert.equal(await player.text(".card .name"), text);
        await player.press(text);
        assert.equal(await player.text("h1"), text);
        await player.press("Hints");
        assert.equal(await player.text(".hints li"), text);
        await player.press("Close");
        await player.press("Wall");
        await player.drag(...RAMP);
        await player.run();
        assert.equal(await player.text(".verdict"), text);
        assert.deepEqual(await player.frame.evaluate(() => [window.ran, document.images.length]), [
            null,
            0,
        ]);
    });
});

test("the page and the runtime speak the browser's language", async () => {
    const speak = (languages) => ({
        prepare: (page) =>
            page.evaluateOnNewDocument((value) => {
                Object.defineProperty(navigator, "languages", { value });
            }, languages),
    });

    await visit(browser, ramp, speak(["tlh", "de-AT", "en"]), async (player) => {
        assert.equal(await player.text("[data-tool=wall] .name"), "Wand");
        assert.equal(await player.frame.evaluate(() => document.documentElement.lang), "de");
        await player.button("Rückgängig");
    });
    await visit(browser, ramp, speak(["en-GB", "de"]), async (player) => {
        assert.equal(await player.text("[data-tool=wall] .name"), "Wall");
    });
});

test("a run keeps time on any display, and waits while the page is hidden", async () => {
    const sandbox = write("sandbox.djlevel", rampLevel().replace(/<goal.*?>|time-limit="3"/g, ""));
    // The test is the display: it calls for each frame, and says what the time is.
    const takeOver = () => {
        let due = [];
        let now = performance.now();

        window.requestAnimationFrame = (callback) => due.push(callback);
        window.display = async (rate, seconds) => {
            const before = await dejeweled.status();

            for (let i = 0; i < rate * seconds; i++) {
                const callbacks = due;

                due = [];
                now += 1000 / rate;
                for (const callback of callbacks) callback(now);
            }
            return (await dejeweled.status()).time - before.time;
        };
        return new Promise((done) => {
            const wait = () => (due.length ? done() : setTimeout(wait, 10));

            wait();
        });
    };

    await visit(browser, exportPage(sandbox), {}, async (player) => {
        const display = (...rest) =>
            player.frame.evaluate((...all) => window.display(...all), ...rest);
        const hide = (value) =>
            player.frame.evaluate((hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }, value);

        await player.press("Run");
        await player.frame.evaluate(takeOver);
        await display(60, 0.1);
        for (const rate of [30, 60, 144])
            assert(Math.abs((await display(rate, 1)) - 1) < 0.02, `${rate} Hz`);
        await hide(true);
        assert.equal(await display(60, 1), 0);
        await hide(false);
        assert(Math.abs((await display(60, 1)) - 1) < 0.04);
    });
});
