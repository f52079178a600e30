// For check-plugin: node replay-page.js PAGE FRAMES
// Runs each level of an exported page in the page's own runtime. It prints a line for each level,
// with the world's hash at each frame.

/** Every import does nothing, but the C library must be told that there are no files. */
const imports = new Proxy(
    {},
    { get: () => new Proxy({}, { get: (_, name) => () => (name.startsWith("fd_") ? 8 : 0) }) },
);

function openPack(c, game) {
    const registry = c.dj_registry_new_empty();
    const fault = c.web_fault_new();
    const bytes = c.malloc(game.length);
    const check = (result) => {
        const message = new Uint8Array(c.memory.buffer, c.web_fault_message(fault));

        if (result) return result;
        throw new Error(new TextDecoder().decode(message.subarray(0, message.indexOf(0))));
    };

    for (const [name, symbol] of Object.entries(c)) {
        if (name.startsWith("dj_plugin_") && symbol instanceof WebAssembly.Global)
            check(c.dj_registry_add(registry, +symbol, fault));
    }
    new Uint8Array(c.memory.buffer).set(game, bytes);
    return check(c.dj_pack_read_baked(registry, bytes, game.length, fault));
}

function replay(c, level, frames) {
    const world = c.dj_world_create_solved(level, 0);
    const hashes = [];

    while (world && hashes.length <= frames) {
        hashes.push(BigInt.asUintN(64, c.dj_world_hash(world)).toString(16));
        if (!c.dj_world_advance(world, 0)) break;
    }
    c.dj_world_free(world);
    return hashes;
}

async function main(path, frames) {
    const { readFileSync } = await import("node:fs");
    const { gunzipSync } = await import("node:zlib");
    const page = readFileSync(path, "utf8");
    const block = (id) => gunzipSync(Buffer.from(page.match(`id="${id}">([^<]*)`)[1], "base64"));
    const c = (await WebAssembly.instantiate(block("runtime"), imports)).instance.exports;

    c._initialize();

    const pack = openPack(c, block("game"));

    for (let i = 0; i < c.dj_pack_n_levels(pack); i++)
        console.log(replay(c, c.dj_pack_level(pack, i), frames).join(" "));
}

main(process.argv[2], Number(process.argv[3])).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
});
