// The counters at the top of a level: its goals, and its budget or its clock.
import { numeral, say } from "../language";
import { type Goal, Phase, type Status } from "../records";
import { words } from "../words";
import { make, setText } from "./dom";
import { Row } from "./rows";

export interface Meter {
    kind: "goal" | "budget" | "clock";
    label: string;
    text: string;
    /** How much of its bar is filled. */
    share: number;
    isAlarming?: boolean;
}

function goalMeter({ label, reached, wanted }: Goal): Meter {
    const text = `${numeral(Math.floor(reached))} / ${numeral(wanted)}`;

    return { kind: "goal", label, text, share: reached / wanted };
}

function budgetMeter({ budget, cost }: Status): Meter {
    if (!isFinite(budget))
        return { kind: "budget", label: words.cost, text: numeral(cost), share: 0 };
    const left = budget - cost;

    return {
        kind: "budget",
        label: words.budget,
        text: numeral(left),
        share: left / budget,
        isAlarming: left < 0,
    };
}

/** It counts down if there is a limit. */
function clockMeter({ time, time_limit }: Status): Meter {
    const left = Math.max(time_limit - time, 0);
    const text = say(words.seconds, isFinite(left) ? Math.ceil(left) : Math.floor(time));

    return {
        kind: "clock",
        label: words.time,
        text,
        share: isFinite(left) ? left / time_limit : 0,
    };
}

export function metersFor(status: Status, goals: Goal[], canBuild: boolean): Meter[] {
    const showsBudget = canBuild && status.phase !== Phase.Running;
    const showsClock = status.phase === Phase.Running;

    return [
        ...goals.map(goalMeter),
        ...(showsBudget ? [budgetMeter(status)] : []),
        ...(showsClock ? [clockMeter(status)] : []),
    ];
}

export function meterRow(): Row<Meter> {
    return new Row<Meter>(
        make("div", { class: "meters" }),
        ({ kind, label }) => kind + label,
        ({ kind, label }) => {
            const value = make("b");
            const bar = make("i");
            const element = make(
                "div",
                { class: `meter ${kind}` },
                make("span", {}, label),
                value,
                bar,
            );
            let filled = "";

            return {
                element,
                update({ text, share, isAlarming = false }) {
                    // In steps, so that a running clock does not restyle the page in every frame.
                    const scale = `scaleX(${Math.round(40 * Math.min(Math.max(share || 0, 0), 1)) / 40})`;

                    setText(value, text);
                    if (scale !== filled) bar.style.transform = filled = scale;
                    element.classList.toggle("alarming", isAlarming);
                },
            };
        },
    );
}
