// The exported page in Chromium, without a GPU: its size, its stepping against the native time,
// and its frames with the processor slowed. Arguments choose among "size", "stepping", "control",
// "rate", "full" and "least"; any others choose levels for the last three.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, launchChromium, PHONE, visit } from "../../web/browser.js";
import {
    CLI,
    exportPage,
    levelsOf,
    movesFor,
    PACKS,
    project,
    run,
    scratch,
    top,
} from "../../web/files.js";
import { BUILDING } from "../../web/player.js";

const SLOWDOWN = 4;
const STEPPED_FRAMES = 1800;
const TRIES = 3;
const DRAWN_FRAMES = 240;
/** Milliseconds. Switching the slowdown on stalls a page for its first few frames. */
const SETTLING = 500;

const browser = await launchChromium();
const levelNames = process.argv
    .slice(2)
    .filter((word) => !/^(size|stepping|control|rate|full|least)$/.test(word));

function printRow(name, ...values) {
    const cells = values.map((value) => (typeof value === "number" ? value.toFixed(2) : value));

    console.log(name.padEnd(22) + cells.map((cell) => cell.padStart(13)).join(""));
}

/** Returns a clock of the milliseconds for which the page's thread has had the processor. */
async function threadClock(page) {
    const session = await page.createCDPSession();

    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    return async () => {
        const { metrics } = await session.send("Performance.getMetrics");

        return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
    };
}

function size() {
    const first = join(top, "tests/release/1/packs/first-cuts/first-cuts.djproject");

    printRow("Page", "kB");
    printRow("release 1's first-cuts", statSync(exportPage(first)).size / 1000);
    for (const pack of PACKS) printRow(pack, statSync(exportPage(project(pack))).size / 1000);
}

/** Of processor time, less that of starting up and reading the pack. */
function nativeTime(game, level) {
    const time = (frames) => {
        const command = [
            CLI,
            "simulate",
            game,
            `--level=${level}`,
            "--solution",
            "--hash",
            `--seconds=${frames / 60}`,
        ];
        const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null; } 2>&1';
        const env = { ...process.env, DEJEWELED_SIMD: "sse2", LC_ALL: "C" };
        const [user, system] = run("bash", ["-c", script, "bash", ...command], { env }).split(" ");

        return 1000 * (Number(user) + Number(system));
    };
    const least = (frames) => Math.min(...Array.from({ length: TRIES }, () => time(frames)));

    return least(STEPPED_FRAMES) - least(0);
}

async function stepping() {
    const examples = ["buggy-bridge", "machine-shop", "ragdoll-gym", "trebuchet"];
    const inputs = [
        ...PACKS.slice(0, 2).map(project),
        ...examples.map((name) => join(top, "data/examples", name + ".djlevel")),
    ];

    printRow(`${STEPPED_FRAMES} frames a level`, "SSE2 ms", "Chromium ms", "ratio");
    for (const input of inputs) {
        const game = scratch("native.djgame");
        const count = input.endsWith(".djproject") ? levelsOf(input).length : 1;
        let [native, web] = [0, 0];

        run(CLI, ["convert", input, "-o", game, "--unverified", "--set", "solutions=true"]);
        await visit(browser, exportPage(input, "--set", "solutions=true"), {}, async (player) => {
            const clock = await threadClock(player.page);

            for (let level = 1; level <= count; level++) {
                const times = [];

                for (let i = 0; i < TRIES; i++) {
                    const start = await clock();

                    await player.frame.evaluate(
                        (...rest) => dejeweled.replay(...rest),
                        level,
                        STEPPED_FRAMES,
                    );
                    times.push((await clock()) - start);
                }
                web += Math.min(...times);
                native += nativeTime(game, level);
            }
        });
        printRow(basename(input).split(".")[0], native, web, web / native);
    }
}

/** In the page: notes when each frame is. With `isSteady` it tells the game that each took 1/60 s,
 * so that a busy machine adds no steps to a frame. */
function noteFrames(isSteady) {
    const request = requestAnimationFrame;
    const times = (window.times = []);
    const note = (now) => {
        times.push(now);
        window.onFrame?.();
        request(note);
    };

    request(note);
    if (isSteady)
        window.requestAnimationFrame = (draw) => request(() => draw((1000 * times.length) / 60));
}

/** In the page: keeps what a worker says of each frame that it has drawn. */
function noteReports() {
    window.reports = [];
    window.Worker = class extends Worker {
        constructor(...rest) {
            super(...rest);
            this.onmessage = ({ data }) => window.reports.push(data.milliseconds);
        }
    };
}

/** In the page: the times of the frames from `first` on, once there are enough. */
function timesFrom(first, wanted) {
    return new Promise((resolve) => {
        window.onFrame = () => {
            if (window.times.length >= first + wanted) resolve(window.times.slice(first));
        };
    });
}

/** Runs the solution, or in a level that is played by hand carries pieces about, using up `moves`.
 * Returns the times of the frames. */
async function play(player, moves) {
    const count = () => player.frame.evaluate(() => window.times.length);
    const first = await count();

    if (!moves) await player.page.keyboard.press("Space");
    for (let last; moves?.length > 0;) {
        const move = moves.shift();
        const along = (t) => last.at.map((from, axis) => from + t * (move.at[axis] - from));

        if (move.action === "release")
            for (let t = 0.05; t < 1; t += 0.05) await player.move(along(t));
        await player.playByHand([move]);
        if (move.action === "release" && (await count()) > first + DRAWN_FRAMES) break;
        last = move;
    }
    return player.frame.evaluate(timesFrom, first, DRAWN_FRAMES);
}

/** For a page's first run and its second: the frames a second, and the processor's milliseconds
 * for each. In the first, the browser compiles the code and the page chooses its detail. */
async function measureFrames(page, level, viewport, { slowdown, work, cores }) {
    const prepare = (tab) => tab.evaluateOnNewDocument(noteReports);
    const results = [];

    await visit(browser, page, { viewport, cores, prepare }, async (player) => {
        const clock = await threadClock(player.page);
        const takeReports = () => player.frame.evaluate(() => window.reports.splice(0));
        const moves = (await player.status()).has_run_button ? undefined : movesFor(level);

        if (!moves) await player.frame.evaluate(() => dejeweled.buildSolution());
        // A player presses something before a run, and that is when the browser starts its sound.
        await player.press("Mute");
        await player.press("Mute");
        await player.page.emulateCPUThrottling(slowdown);
        if (work !== undefined) await player.pretendFramesTake(work);
        await player.frame.evaluate(noteFrames, work !== undefined);

        while (results.length < 2) {
            if (!moves && results.length > 0) await player.page.keyboard.press("Escape");
            await sleep(SETTLING);

            const hasWorker = (await takeReports()).length > 0;
            const start = await clock();
            const times = await play(player, moves);
            const reports = await takeReports();
            // A frame that the page sends while the worker is busy is never seen.
            const shown = hasWorker ? Math.min(reports.length, times.length - 1) : times.length - 1;

            assert.notEqual((await player.status()).phase, BUILDING);
            results.push({
                rate: (1000 * shown) / (times.at(-1) - times[0]),
                cost: ((await clock()) - start) / times.length,
                workerCost: reports.reduce((sum, each) => sum + each / reports.length, 0),
            });
        }
    });
    return results;
}

/** In the page: the rate at which it can move one small square about a canvas that fills it. */
function moveSquare(frames) {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    const pen = Object.assign(canvas, { width: innerWidth, height: innerHeight }).getContext("2d");
    const times = [];

    return new Promise((resolve) => {
        const draw = (now) => {
            pen.clearRect(times.length - 1, 0, 20, 20);
            pen.fillRect(times.length, 0, 20, 20);
            if (times.push(now) < frames) requestAnimationFrame(draw);
            else resolve((1000 * (frames - 1)) / (now - times[0]));
        };

        requestAnimationFrame(draw);
    });
}

/** What this machine allows a page that does next to nothing. */
async function control() {
    const rates = [];

    for (const viewport of [DESKTOP, PHONE]) {
        const page = await browser.newPage();

        await page.setViewport(viewport);
        await page.emulateCPUThrottling(SLOWDOWN);
        await sleep(SETTLING);
        rates.push(await page.evaluate(moveSquare, DRAWN_FRAMES));
        await page.close();
    }
    printRow("Frames/s of a square", ...rates);
}

async function tabulateLevels(title, figure, conditions) {
    printRow(
        title,
        ...[DESKTOP, PHONE].flatMap(({ width, height }) => [
            `${width} × ${height}`,
            "again",
            "worker, ms",
        ]),
    );
    for (const level of PACKS.flatMap((pack) => levelsOf(project(pack)))) {
        const name = basename(level, ".djlevel");

        if (levelNames.length > 0 && !levelNames.includes(name)) continue;
        const page = exportPage(level, "--set", "solutions=true");
        const cells = [];

        for (const viewport of [DESKTOP, PHONE]) {
            const [first, second] = await measureFrames(page, level, viewport, conditions);

            cells.push(first[figure], second[figure], second.workerCost || "");
        }
        printRow(name, ...cells);
    }
}

const measures = {
    size,
    stepping,
    control,
    // This needs a quiet machine.
    rate: () =>
        tabulateLevels(`Frames/s, slowed ${SLOWDOWN} ×`, "rate", { slowdown: SLOWDOWN, cores: 2 }),
    // Other programs disturb these far less. To hold the rate, a frame may cost 16.7 ms / SLOWDOWN.
    full: () => tabulateLevels("ms, in full detail", "cost", { slowdown: 1, work: 0 }),
    least: () => tabulateLevels("ms, in least detail", "cost", { slowdown: 1, work: 100 }),
};
const all = Object.entries(measures);
const chosen = all.filter(([name]) => process.argv.includes(name));

try {
    for (const [, measure] of chosen.length > 0 ? chosen : all) {
        await measure();
        console.log();
    }
} finally {
    await browser.close();
}
