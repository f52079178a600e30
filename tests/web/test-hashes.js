// Each browser computes the desktop's bits.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test, { after } from "node:test";
import { launchChromium, launchFirefox, visit } from "./browser.js";
import {
    desktopHash,
    exportPage,
    levelsOf,
    PACKS,
    project,
    RAMP,
    rampLevel,
    top,
    write,
} from "./files.js";
import { WON } from "./player.js";

/** As long as the longest of the bundled solutions may take. */
const FRAMES = 900;

const examples = readdirSync(join(top, "data/examples"))
    .filter((name) => name.endsWith(".djlevel"))
    .map((name) => ({ name, input: join(top, "data/examples", name), count: 1 }));
const packs = PACKS.map((name) => ({
    name,
    input: project(name),
    count: levelsOf(project(name)).length,
}));
/** A ball rolls down scenery into a driven cart. */
const BODIES = `<level version="1">
<particle id="w" at="-9 0" fixed="true"/><particle id="e" at="-2 0" fixed="true"/>
<wall id="floor" on="w e" endless="true"/>
<particle id="top" at="-9 3"/><polygon id="ramp" on="w e top"/>
<particle id="b0" at="-8 3.2"/><particle id="b1" at="-7.7 3.2"/><disc id="ball" on="b0 b1"/>
<particle id="a" at="0 0.3"/><particle id="b" at="2 0.3"/><particle id="c" at="1.5 1"/>
<polygon id="cart" on="a b c"/>
<particle id="a1" at="0.3 0.3"/><disc id="rear" on="a a1" friction="1"/>
<particle id="b2" at="2.3 0.3"/><disc id="front" on="b b2"/>
<motor id="drive" on="a b a1" speed="120"/>
</level>`;
const bodies = { name: "bodies", input: write("bodies.djlevel", BODIES), count: 1 };
const games = [...packs, ...examples, bodies].map(({ name, input, count }) => ({
    name,
    page: exportPage(input, "--set", "solutions=true"),
    hashes: Array.from({ length: count }, (_, i) => desktopHash(input, i + 1, FRAMES)),
}));
const ramp = write("ramp.djlevel", rampLevel());
const browsers = { Chromium: await launchChromium(), Firefox: await launchFirefox() };

function replay({ frame }, level, frames) {
    return frame.evaluate((...rest) => dejeweled.replay(...rest), level, frames);
}

after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

for (const [brand, browser] of Object.entries(browsers)) {
    for (const { name, page, hashes } of games) {
        test(`${brand} gives the desktop's hashes for ${name}`, () =>
            visit(browser, page, {}, async (player) => {
                for (const [i, hash] of hashes.entries())
                    assert.equal(await replay(player, i + 1, FRAMES), hash, `level ${i + 1}`);
            }));
    }

    test(`${brand} plays a level to a win`, () =>
        visit(browser, exportPage(ramp), {}, async (player) => {
            await player.press("Wall");
            await player.drag(...RAMP);
            assert.equal((await player.run()).phase, WON);
        }));
}

test("a page without solutions replays the bare level", () =>
    visit(browsers.Chromium, exportPage(ramp), {}, async (player) => {
        for (const frames of [0, 120])
            assert.equal(
                await replay(player, 1, frames),
                desktopHash(ramp, 1, frames, { solution: false }),
            );
        assert.notEqual(await replay(player, 1, 120), desktopHash(ramp, 1, 120));
        await assert.rejects(replay(player, 2, 1), /from 1 to 1/);
        await assert.rejects(replay(player, 1, -1), /whole number/);
    }));
