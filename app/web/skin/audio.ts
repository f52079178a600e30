// Plays the game's sounds, and a level's own sounds and music.
import type { Game } from "./game";
import { type Sound, SOUND_KINDS, type Status } from "./records";
import { recall, remember } from "./storage";

/** Seconds by which music may stray from the run before it is started again. */
const MOST_DRIFT = 0.2;
/** Samples a second. The game's sounds have little above a third of that. */
const SOUND_RATE = 24000;

/** Seconds for which a sound may wait to be decoded. A file's first sound waits as long as it takes. */
const MOST_DELAY = 0.3;
/** How many times over one of a level's sounds may be heard at once. */
const MOST_OVERLAPS = 4;

/** One of a level's sound files. */
interface Clip {
    decoding: Promise<unknown>;
    buffer?: AudioBuffer;
    /** Oldest first. Some may have ended. */
    voices: AudioBufferSourceNode[];
}

interface Music {
    clip: Clip;
    /** The context's time at which it began, or would have if it had never been stopped. */
    origin: number;
    source?: AudioBufferSourceNode;
    /** Seconds in, when it was stopped. */
    reached: number;
}

function start(
    context: AudioContext,
    buffer: AudioBuffer,
    gain: number,
    playbackRate: number,
): AudioBufferSourceNode {
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });

    source.connect(new GainNode(context, { gain })).connect(context.destination);
    source.start();
    return source;
}

function hush({ voices }: Clip, kept: number): void {
    while (voices.length > kept) voices.shift()?.stop();
}

export class Speaker {
    isMuted = recall("is-muted") === "yes";
    private context?: AudioContext;
    private readonly buffers = new Map<number, AudioBuffer>();
    /** Those of one level, by name. */
    private readonly clips = new Map<string, Clip>();
    private level = -1;
    private music?: Music;

    constructor(
        private readonly game: Game,
        private readonly onUnplayable: (asset: string) => void,
        /** Asks for a call of `follow`, since a game that is at rest has no frames. */
        private readonly wake: () => void,
    ) {
        // A browser allows sound only once the player has done something.
        for (const type of ["pointerup", "keydown"])
            addEventListener(type, () => this.unlock(), true);
        // The longest takes several frames to make, so none is left until a run needs it.
        for (let kind = 0; kind < SOUND_KINDS; kind++) setTimeout(() => this.rendered(kind));
    }

    toggleMute(): void {
        this.isMuted = !this.isMuted;
        remember("is-muted", this.isMuted ? "yes" : "no");
        if (this.isMuted) for (const clip of this.clips.values()) hush(clip, 0);
    }

    play({ kind, volume, pitch }: Pick<Sound, "kind" | "volume" | "pitch">): void {
        if (this.context && !this.isMuted) start(this.context, this.rendered(kind), volume, pitch);
    }

    /** Call it in each frame. */
    follow(status: Status, isPaused: boolean): void {
        if (status.level !== this.level) {
            this.level = status.level;
            this.stopMusic();
            this.music = undefined;
            this.clips.clear();
        }
        for (let sound = this.game.nextSound(); sound.is_due; sound = this.game.nextSound())
            if (sound.asset) this.playAsset(sound);
            else this.play(sound);
        this.followMusic(status, isPaused);
    }

    stopMusic(): void {
        const { context, music } = this;

        if (!context || !music?.source) return;
        music.source.stop();
        music.source = undefined;
        music.reached = context.currentTime - music.origin;
    }

    private unlock(): void {
        if (this.context?.state !== "running")
            void (this.context ??= new AudioContext()).resume().then(this.wake);
    }

    /** A file that cannot be decoded gives way to the sound that it stands for. */
    private playAsset(sound: Sound): void {
        const { context } = this;

        if (!context || this.isMuted) return;
        const latest = this.clips.has(sound.asset) ? context.currentTime + MOST_DELAY : Infinity;
        const clip = this.clip(context, sound.asset);

        void clip.decoding.then(() => {
            if (this.isMuted || context.currentTime > latest) return;
            if (this.clips.get(sound.asset) !== clip) return;
            hush(clip, MOST_OVERLAPS - 1);
            if (clip.buffer) clip.voices.push(start(context, clip.buffer, sound.volume, 1));
            else this.play(sound);
        });
    }

    private followMusic(status: Status, isPaused: boolean): void {
        const { context } = this;
        const { soundtrack, is_soundtrack_free: isFree, soundtrack_loops: loop } = status;

        if (context && soundtrack)
            this.music ??= { clip: this.clip(context, soundtrack), origin: 0, reached: 0 };

        const { music } = this;
        const buffer = music?.clip.buffer;
        const isDue = isFree ? !document.hidden : !status.is_slow && !isPaused;

        if (context?.state !== "running" || !buffer || !soundtrack || !isDue || this.isMuted) {
            this.stopMusic();
            return;
        }
        const time = isFree ? music.reached : status.time;
        const origin = context.currentTime - time;

        if (music.source && (isFree || Math.abs(origin - music.origin) < MOST_DRIFT)) return;
        this.stopMusic();
        music.origin = origin;
        music.source = new AudioBufferSourceNode(context, { buffer, loop });
        music.source.connect(context.destination);
        music.source.start(0, loop ? time % buffer.duration : time);
    }

    private clip(context: AudioContext, name: string): Clip {
        const known = this.clips.get(name);

        if (known) return known;
        const clip: Clip = {
            decoding: context.decodeAudioData(this.game.asset(this.level, name).buffer).then(
                (buffer) => {
                    clip.buffer = buffer;
                    this.wake();
                },
                () => this.onUnplayable(name),
            ),
            voices: [],
        };

        this.clips.set(name, clip);
        return clip;
    }

    private rendered(kind: number): AudioBuffer {
        const known = this.buffers.get(kind);

        if (known) return known;
        const { c, runtime } = this.game;
        const at = c.dj_sound_render(kind, SOUND_RATE, runtime.out);
        const buffer = new AudioBuffer({ length: runtime.outNumber, sampleRate: SOUND_RATE });

        buffer.copyToChannel(new Float32Array(c.memory.buffer, at, buffer.length), 0);
        c.free(at);
        this.buffers.set(kind, buffer);
        return buffer;
    }
}
