// Plays the game's sounds, and keeps a level's music in time with its run.
import type { Game } from "./game";
import { Phase, type Sound, SOUND_KINDS, type Status } from "./records";
import { recall, remember } from "./storage";

/** Seconds by which music may stray from the run before it is started again. */
const MOST_DRIFT = 0.2;
/** Samples a second. The game's sounds have little above a third of that. */
const SOUND_RATE = 24000;

interface Music {
    name: string;
    buffer?: AudioBuffer;
}

export class Speaker {
    isMuted = recall("is-muted") === "yes";
    private context?: AudioContext;
    private readonly buffers = new Map<number, AudioBuffer>();
    private music?: Music;
    /** `origin` is the context's time at which the run's was 0. */
    private playing?: { source: AudioBufferSourceNode; origin: number };

    constructor(
        private readonly game: Game,
        private readonly onUnplayable: (asset: string) => void,
    ) {
        // A browser allows sound only once the player has done something.
        for (const type of ["pointerup", "keydown"])
            addEventListener(type, () => void (this.context ??= new AudioContext()).resume(), true);
        // The longest takes several frames to make, so none is left until a run needs it.
        for (let kind = 0; kind < SOUND_KINDS; kind++) setTimeout(() => this.rendered(kind));
    }

    toggleMute(): void {
        this.isMuted = !this.isMuted;
        remember("is-muted", this.isMuted ? "yes" : "no");
    }

    play({ kind, volume, pitch }: Omit<Sound, "is_due">): void {
        const { context } = this;

        if (!context || this.isMuted) return;
        const buffer = this.rendered(kind);
        const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });

        source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
        source.start();
    }

    /** Call it in each frame. */
    follow(status: Status, isPaused: boolean): void {
        for (let sound = this.game.nextSound(); sound.is_due; sound = this.game.nextSound())
            this.play(sound);

        const { context } = this;
        const buffer = context && status.soundtrack ? this.decoded(context, status) : undefined;
        const isHeard = status.phase >= Phase.Running && !status.is_slow && !this.isMuted;

        if (context?.state !== "running" || !buffer || !isHeard || isPaused) {
            this.stopMusic();
            return;
        }
        const origin = context.currentTime - status.time;

        if (this.playing && Math.abs(origin - this.playing.origin) < MOST_DRIFT) return;
        this.stopMusic();
        this.playing = { source: new AudioBufferSourceNode(context, { buffer }), origin };
        this.playing.source.connect(context.destination);
        this.playing.source.start(0, status.time);
    }

    stopMusic(): void {
        this.playing?.source.stop();
        this.playing = undefined;
    }

    private decoded(context: AudioContext, status: Status): AudioBuffer | undefined {
        if (this.music?.name !== status.soundtrack) {
            const music: Music = { name: status.soundtrack };

            this.music = music;
            context.decodeAudioData(this.game.asset(status.level, music.name).buffer).then(
                (buffer) => (music.buffer = buffer),
                () => this.onUnplayable(music.name),
            );
        }
        return this.music.buffer;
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
