// The command line, and the files that tests make with it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const top = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.DEJEWELED_BUILD ?? join(top, "build");
export const CLI = join(build, "app/cli/dejeweled-cli");
export const PACKS = ["first-cuts", "bright-ideas", "picture-box", "public-works"];

const folder = mkdtempSync(join(tmpdir(), "dejeweled-web-"));
let count = 0;

process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** A path in a folder that is removed at the end. */
export function scratch(name) {
    return join(folder, name);
}

export function write(name, text) {
    writeFileSync(scratch(name), text);
    return scratch(name);
}

/** What the program prints. It throws, with `stderr`, if the program fails. */
export function run(program, args, options = {}) {
    return execFileSync(program, args, {
        encoding: "utf8",
        stdio: "pipe",
        maxBuffer: Infinity,
        ...options,
    }).trim();
}

export function project(pack) {
    return join(top, "data/packs", pack, pack + ".djproject");
}

/** The paths of a project's levels. */
export function levelsOf(path) {
    const names = readFileSync(path, "utf8").matchAll(/<level [^>]*?\bfile="([^"]+)"/g);

    return [...names].map(([, name]) => resolve(dirname(path), name));
}

export function exportPage(input, ...options) {
    const path = scratch(`page-${++count}.html`);

    run(CLI, ["convert", input, "-o", path, "--unverified", ...options]);
    return path;
}

/** The page of a level, named as pack/level, with its solution. */
export function bundled(name, packs = "data/packs") {
    return exportPage(join(top, packs, name + ".djlevel"), "--set", "solutions=true");
}

/** The same of release 1, whose levels never change. */
export function released(name) {
    return bundled(name, "tests/release/1/packs");
}

export function desktopHash(input, level, frames, options = {}) {
    const { program = CLI, solution = true, ...rest } = options;
    const args = ["--level", `${level}`, "--seconds", `${frames / 60}`, "--hash"];

    return run(program, ["simulate", input, ...args, ...(solution ? ["--solution"] : [])], rest);
}

/** The input that wins a level which is played by hand, less moves on the way and keys let go. */
export function movesFor(level) {
    const lines = run(join(build, "tests/web/print-moves"), [level]).split("\n");

    return lines
        .map((line) => line.split(" "))
        .filter(([action, , , value]) => action === "release" || value === "1")
        .map(([action, x, y]) => ({ action, at: [Number(x), Number(y)] }));
}

/** A ball falls past a goal, unless a wall from about (-2, 2.5) to (0, 1.5) turns it in. */
export function rampLevel(title = "Ramp") {
    return `<level version="1" title="${title}">
      <view from="-3 -0.5" to="3 4"/>
      <rules time-limit="3" budget="40" hint="Build a ramp."><allow name="wall" cost="10"/></rules>
      <particle id="west" at="-3 0" fixed="true"/><particle id="east" at="3 0" fixed="true"/>
      <wall id="floor" on="west east" endless="true"/>
      <particle id="ball" at="-1.5 3.5" radius="0.15" friction="0"/>
      <goal id="goal" from="0.5 0" to="3 1.5" parts-ref="ball"/>
      <build-zone id="zone" from="-2.8 0.5" to="2.8 3"/>
      <solution>
        <particle id="a" at="-2 2.5" fixed="true"/><particle id="b" at="0 1.5" fixed="true"/>
        <wall id="ramp" on="a b"/>
      </solution>
    </level>`;
}

export const RAMP = [
    [-2, 2.5],
    [0, 1.5],
];

/** A project of ramp levels with these titles. */
export function rampPack(id, titles) {
    const entries = titles.map((title) => {
        write(`${title}.djlevel`, rampLevel(title));
        return `<level id="${title}" file="${title}.djlevel"/>`;
    });

    return write(
        `${id}.djproject`,
        `<project version="1" id="${id}" title="Ramps">${entries.join("")}</project>`,
    );
}
