// Building with a designer's materials and prefabs.
import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after } from "node:test";
import { launchChromium, PHONE, visit } from "./browser.js";
import { desktopHash, exportPage, top, write } from "./files.js";
import { WON } from "./player.js";

const level = write(
    "own.djlevel",
    `<level version="1" title="Own tools">
       <view from="-5 -2" to="5 4"/>
       <material name="Road" tool="rod" weight="12" longest="2" solid="true" thickness="0.3" fill-color="#00c800"/>
       <particle id="a" at="-2 2" fixed="true"/>
       <particle id="hub" at="9 0"/><particle id="rim" at="9.4 0"/>
       <disc id="ball" on="hub rim" tags="ball" fill-color="#ff0000"/>
       <goal id="goal" from="-5 -2" to="5 -1" tag="ball"/>
       <rules anchors-ref="a" time-limit="5">
         <allow name="Road" cost="20"/><allow name="Red ball" pattern-ref="ball" cost="5" most="1"/>
       </rules>
       <solution><particle id="e" at="0 2" material="Road"/><rod id="r" on="a e" material="Road"/></solution>
     </level>`,
);
const browser = await launchChromium();

/** Whether the tool's icon has a pixel of just this colour. */
function iconHas(player, tool, colour) {
    return player.frame.$eval(
        `[data-tool="${tool}"] canvas`,
        (canvas, wanted) => {
            const { data } = canvas
                .getContext("2d")
                .getImageData(0, 0, canvas.width, canvas.height);

            return data.some((_, i) => i % 4 === 0 && wanted.every((v, k) => data[i + k] === v));
        },
        [...colour, 255],
    );
}

after(() => browser.close());

test("a material stops at its greatest length, and a placed prefab wins", () =>
    visit(browser, exportPage(level, "--set", "solutions=true"), {}, async (player) => {
        assert.equal(await player.text("[data-tool=Road] .price"), "20 / m");
        assert(await iconHas(player, "Road", [0, 200, 0]));
        assert(await iconHas(player, "Red ball", [255, 0, 0]));

        await player.drag([-2, 2], [0, 2.5], [3, 2]);
        assert(Math.abs((await player.status()).cost - 40) < 0.1);
        await player.press("Red ball");
        await player.drag([3, 3]);
        // A ring spreads over it for a moment.
        await player.until(async () => String(await player.colourAt([3, 2.75])) === "255,0,0");
        assert.equal((await player.run()).phase, WON);
        assert.equal(
            await player.frame.evaluate(() => dejeweled.replay(1, 60)),
            desktopHash(level, 1, 60),
        );
    }));

test("Heron Gorge is won on a phone, by a finger that is a few pixels out", () => {
    const page = exportPage(join(top, "data/examples/heron-gorge.djlevel"));

    return visit(browser, page, { viewport: PHONE }, async (player) => {
        await player.drag([-4.2, 0.2], [-1.95, 0.05]);
        await player.drag([-2.1, -0.1], [0.1, -0.05]);
        await player.drag([0, 0.2], [2.05, 0.1]);
        await player.drag([2.2, 0], [3.8, -0.2]);
        await player.press("Timber");
        await player.drag([-3.6, -2.2], [-1.8, 0.2]);
        await player.drag([3.7, -2], [2.2, -0.1]);
        await player.press("Cable");
        await player.drag([-4.8, 3.3], [-0.1, 0.1]);

        const { phase, stars } = await player.run();

        assert.deepEqual([phase, stars], [WON, 3]);
    });
});
