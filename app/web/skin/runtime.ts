// The WebAssembly module: starting it, and moving text, bytes and faults in and out.
import type { Exports, Keeper, Pointer } from "./exports";

/** The runtime has refused something, and the message is for the player. */
export class Fault extends Error {}

const WASI_BAD_FILE = 8;
const WASI_NOT_SUPPORTED = 58;
const decoder = new TextDecoder();

export class Runtime {
    c!: Exports;
    keeper?: Keeper;
    /** Room for one number that a function returns through a pointer. */
    out: Pointer = 0;
    private fault: Pointer = 0;
    private record: Record<string, unknown> = {};
    private readonly names = new Map<Pointer, string>();
    private lastView = new DataView(new ArrayBuffer(0));
    private lastBytes = new Uint8Array(0);
    private logged = "";

    static async start(code: Uint8Array<ArrayBuffer>): Promise<Runtime> {
        const runtime = new Runtime();
        const { instance } = await WebAssembly.instantiate(code, runtime.imports());

        runtime.c = instance.exports as unknown as Exports;
        runtime.c._initialize();
        runtime.fault = runtime.c.web_fault_new();
        runtime.out = runtime.c.malloc(8);
        return runtime;
    }

    /** Any call into C may grow the memory, which empties a view that was taken before it. */
    get view(): DataView {
        this.followMemory();
        return this.lastView;
    }

    get bytes(): Uint8Array<ArrayBuffer> {
        this.followMemory();
        return this.lastBytes;
    }

    get outNumber(): number {
        return this.view.getUint32(this.out, true);
    }

    text(at: Pointer): string {
        const bytes = this.bytes;

        return at ? decoder.decode(bytes.subarray(at, bytes.indexOf(0, at))) : "";
    }

    /** The same, and frees it. */
    takeText(at: Pointer): string {
        const text = this.text(at);

        this.c.free(at);
        return text;
    }

    /** A copy that ends with NUL, for free(). */
    copyIn(bytes: Uint8Array): Pointer {
        const at = this.c.malloc(bytes.length + 1);

        if (!at) throw new RangeError("out of memory");
        this.bytes.set(bytes, at);
        this.bytes[at + bytes.length] = 0;
        return at;
    }

    lend<T>(data: string | Uint8Array, use: (at: Pointer, size: number) => T): T {
        const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
        const at = this.copyIn(bytes);

        try {
            return use(at, bytes.length);
        } finally {
            this.c.free(at);
        }
    }

    /** Calls a function that returns 0 when it fills in a DjFault, and throws that. */
    attempt(call: (fault: Pointer) => number): number {
        const result = call(this.fault);

        if (!result) throw new Fault(this.text(this.c.web_fault_message(this.fault)));
        return result;
    }

    /** The fields that a web_read_ function puts. */
    read(call: () => void): unknown {
        this.record = {};
        call();
        return this.record;
    }

    /** Of every plugin that is linked in. Each exports the address of its table. */
    newRegistry(): Pointer {
        const registry = this.c.dj_registry_new_empty();

        for (const [name, symbol] of Object.entries(this.c)) {
            if (name.startsWith("dj_plugin_") && symbol instanceof WebAssembly.Global)
                this.attempt((fault) => this.c.dj_registry_add(registry, +symbol, fault));
        }
        return registry;
    }

    private followMemory(): void {
        if (this.lastBytes.length > 0) return;
        this.lastBytes = new Uint8Array(this.c.memory.buffer);
        this.lastView = new DataView(this.c.memory.buffer);
    }

    private put(name: Pointer, value: unknown): void {
        const field = this.names.get(name) ?? this.text(name);

        this.names.set(name, field);
        this.record[field] = value;
    }

    private log(pieces: Pointer, count: number, written: Pointer): number {
        let total = 0;

        for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
            const at = this.view.getUint32(piece, true);
            const size = this.view.getUint32(piece + 4, true);

            this.logged += decoder.decode(this.bytes.subarray(at, at + size));
            total += size;
        }
        if (this.logged.endsWith("\n")) {
            console.error(this.logged.trimEnd());
            this.logged = "";
        }
        this.view.setUint32(written, total, true);
        return 0;
    }

    private imports(): WebAssembly.Imports {
        const skin = {
            skin_put_number: (name: Pointer, value: number) => this.put(name, value),
            skin_put_flag: (name: Pointer, value: number) => this.put(name, value !== 0),
            skin_put_text: (name: Pointer, value: Pointer) => this.put(name, this.text(value)),
            skin_take_sheet: (...rest: Parameters<Keeper["take"]>) => this.keeper?.take(...rest),
            skin_sheet_is_stale: (sheet: number) => this.keeper?.isStale(sheet),
            skin_draw_sheet: (...rest: Parameters<Keeper["draw"]>) => this.keeper?.draw(...rest),
            skin_place_sheet: (...rest: Parameters<Keeper["place"]>) => this.keeper?.place(...rest),
        };
        // The C library's system: a console, with no environment and no files. A plugin may ask
        // for any other call, which fails.
        const system: WebAssembly.ModuleImports = {
            fd_write: (_file: number, pieces: Pointer, count: number, written: Pointer) =>
                this.log(pieces, count, written),
            fd_prestat_get: () => WASI_BAD_FILE,
            environ_sizes_get: (count: Pointer, size: Pointer) => {
                this.view.setUint32(count, 0, true);
                this.view.setUint32(size, 0, true);
                return 0;
            },
        };

        return {
            skin,
            wasi_snapshot_preview1: new Proxy(system, {
                get: (calls, name: string) => calls[name] ?? (() => WASI_NOT_SUPPORTED),
            }),
        };
    }
}
