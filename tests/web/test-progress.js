// What a player keeps and shares.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test, { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, serve, visit } from "./browser.js";
import { exportPage, RAMP, rampPack, scratch, write } from "./files.js";
import { Player, RUNNING, WON } from "./player.js";

const browser = await launchChromium();
const files = {
    "/old": exportPage(rampPack("ramps", ["One", "Two"])),
    "/new": exportPage(rampPack("ramps", ["One", "Extra", "Two"])),
    "/other": exportPage(rampPack("other", ["One", "Two"])),
};

async function winFirst(player) {
    await player.press("Play");
    await player.press("Wall");
    await player.drag(...RAMP);

    const status = await player.run();
    assert.equal(status.phase, WON);
    return status;
}

/** The titles of the levels that the map shows as won. */
async function wins(player) {
    if (!(await player.frame.$(".map"))) await player.press("Levels");
    return player.frame.$$eval(".card.won .name", (names) => names.map((name) => name.textContent));
}

async function loadFile(player, path) {
    await player.press("Menu");
    const [chooser] = await Promise.all([
        player.page.waitForFileChooser(),
        player.press("Load Progress"),
    ]);

    await chooser.accept([path]);
    return player.text(".toasts p");
}

after(() => browser.close());

test("wins and half-made builds survive a reload and a newer export, but no other pack", async (t) => {
    const { origin } = await serve(t, files);

    await visit(browser, origin + "/old", {}, async (player) => {
        await winFirst(player);
        await player.press("Next Level");
        await player.press("Wall");
        await player.drag([0, 2], [1, 2]);
        const { cost } = await player.status();

        await player.reload();
        await player.press("Continue");
        assert(cost > 0);
        assert.equal((await player.status()).cost, cost);

        await player.page.goto(origin + "/other");
        assert.deepEqual(await wins(player), []);
        await player.page.goto(origin + "/new");
        assert.deepEqual(await wins(player), ["One"]);
    });
});

test("a page that is opened from a file keeps progress too", () =>
    visit(browser, files["/old"], {}, async (player) => {
        await winFirst(player);
        await player.reload();
        assert.deepEqual(await wins(player), ["One"]);
    }));

test("a second tab does not undo the first one's win", async (t) => {
    const { origin } = await serve(t, files);

    await visit(browser, origin + "/old", {}, async (first) => {
        const tab = await first.page.browserContext().newPage();
        const second = new Player(tab, tab.mainFrame());

        await tab.goto(origin + "/old");
        await second.press("Play");
        await first.page.bringToFront();
        await winFirst(first);
        await tab.bringToFront();
        await second.press("Wall");
        await second.drag([0, 2], [1, 2]);
        await second.reload();
        assert.deepEqual(await wins(second), ["One"]);
    });
});

test("stored progress that cannot be read is set aside", async (t) => {
    const { origin } = await serve(t, files);

    await visit(browser, origin + "/old", {}, async (player) => {
        await player.frame.evaluate(() => localStorage.setItem("dejeweled:progress:ramps", "junk"));
        await player.reload();
        assert(await player.text(".toasts p"));
        await winFirst(player);
        await player.reload();
        assert((await player.frame.evaluate(() => Object.values(localStorage))).includes("junk"));
        assert.deepEqual(await wins(player), ["One"]);
    });
});

test("stored progress that cannot be read stays, if there is no room to set it aside", async (t) => {
    const { origin } = await serve(t, files);
    // Storage holds about five million characters, so it has room for this once but not twice.
    const length = 3_000_000;

    await visit(browser, origin + "/old", {}, async (player) => {
        const stored = () => localStorage.getItem("dejeweled:progress:ramps").length;

        await player.frame.evaluate(
            (count) => localStorage.setItem("dejeweled:progress:ramps", "j".repeat(count)),
            length,
        );
        await player.reload();
        await winFirst(player);
        await player.reload();
        assert.equal(await player.frame.evaluate(stored), length);
        await player.frame.evaluate(() => localStorage.clear());
    });
});

test("progress is saved to a file and loaded, but not into another pack", async () => {
    const downloads = { policy: "allow", downloadPath: scratch("") };
    const saved = scratch("Ramps.djprogress");

    await visit(browser, files["/old"], { downloads }, async (player) => {
        await winFirst(player);
        await player.press("Menu");
        await player.press("Save Progress");
        for (let i = 0; i < 600 && !existsSync(saved); i++) await sleep(100);
    });
    await visit(browser, files["/old"], {}, async (player) => {
        assert.match(await loadFile(player, saved), /has been loaded/);
        await player.reload();
        assert.deepEqual(await wins(player), ["One"]);
    });
    for (const [page, path] of [
        [files["/other"], saved],
        [files["/old"], write("noise.djprogress", Buffer.from([0xff, 0, 0x80, 10]))],
    ]) {
        await visit(browser, page, {}, async (player) => {
            assert.doesNotMatch(await loadFile(player, path), /has been loaded/);
            assert.deepEqual(await wins(player), []);
        });
    }
});

test("a shared link replays the build, and earns nothing", async (t) => {
    const { origin } = await serve(t, files);
    let link, cost;

    await visit(browser, origin + "/old", {}, async (player) => {
        ({ cost } = await winFirst(player));
        await player.press("Share");
        link = await player.text("dialog input");
    });
    assert(link.startsWith(origin + "/old#") && link.length < 200, link);
    await visit(browser, link, {}, async (player) => {
        const status = await player.until(({ phase }) => phase > RUNNING);

        assert.deepEqual([status.phase, status.cost], [WON, cost]);
        await player.reload();
        assert.deepEqual(await wins(player), []);
    });
    await visit(browser, files["/old"], {}, async (player) => {
        await player.press("Menu");
        await player.press("Watch a Build");
        await player.page.keyboard.type(link.slice(0, -9) + "\n");
        assert(await player.text("dialog .warning:not(:empty)"));
        await player.page.keyboard.type(link.slice(-9) + "\n");
        await player.until(({ phase }) => phase === WON);
    });
    await visit(browser, link.replace("/old", "/other"), {}, async (player) => {
        assert(await player.text(".toasts p"));
        await player.button("Play");
    });
});
