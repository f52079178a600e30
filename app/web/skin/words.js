// All that the page itself says. It is JavaScript because xgettext 0.21 reads no TypeScript.

/** @type {(text: string) => string} */
const N_ = (text) => text;

export const words = {
    play: N_("Play"),
    goOn: N_("Continue"),
    // TRANSLATORS: %s is the author of a game.
    byAuthor: N_("by %s"),
    madeWith: N_("Made with Dejeweled"),
    levels: N_("Levels"),
    titleScreen: N_("Title Screen"),
    levelOf: N_("Level %d of %d"),
    starsOf: N_("%d of %d stars"),
    locked: N_("Locked"),
    menu: N_("Menu"),
    close: N_("Close"),

    scene: N_("Scene. The arrow keys move the pointer, and Enter is its button."),
    tools: N_("Tools"),
    // TRANSLATORS: the price of a metre.
    perMetre: N_("%s / m"),
    perSquareMetre: N_("%s / m²"),
    // TRANSLATORS: how many more of a part the player may build.
    left: N_("%d left"),
    budget: N_("Budget"),
    cost: N_("Cost"),
    time: N_("Time"),
    seconds: N_("%s s"),
    run: N_("Run"),
    stop: N_("Stop"),
    undo: N_("Undo"),
    redo: N_("Redo"),
    slow: N_("Slow Motion"),
    startAgain: N_("Start Again"),
    fit: N_("Show the Whole Level"),

    hints: N_("Hints"),
    nextHint: N_("Another Hint"),

    won: N_("Level complete!"),
    wonAll: N_("You have won every level!"),
    lost: N_("Not this time"),
    best: N_("New best"),
    par: N_("Par"),
    nextLevel: N_("Next Level"),
    tryAgain: N_("Try Again"),
    sharedBuild: N_("A shared build"),
    sharedWon: N_("This build wins"),
    playYourself: N_("Play It Yourself"),
    backToLevel: N_("Back to Level %d"),

    share: N_("Share"),
    shareLink: N_("Whoever opens this link sees your build run."),
    shareCode: N_(
        "Send this code to someone who has the game. They paste it into “Watch a Build”.",
    ),
    copy: N_("Copy"),
    copied: N_("Copied"),
    watchBuild: N_("Watch a Build"),
    pasteCode: N_("Paste a link or a code that someone has shared."),
    watch: N_("Watch"),

    mute: N_("Mute"),
    fullScreen: N_("Full Screen"),
    reduceMotion: N_("Reduce Motion"),
    saveProgress: N_("Save Progress to a File"),
    loadProgress: N_("Load Progress from a File"),
    loaded: N_("Your progress has been loaded."),
    notProgress: N_("This file is too large to be a game’s progress."),
    notKept: N_(
        "This browser is not keeping your progress. You can save it to a file from the menu.",
    ),
    unplayable: N_("This browser cannot play the sound “%s”."),

    keyboard: N_("Keyboard"),
    runOrStop: N_("Run or stop"),
    movePointer: N_("Move the pointer; in small steps with Alt"),
    pressPointer: N_("Click, or hold to drag"),
    chooseTool: N_("Choose a tool"),
    eraseSelected: N_("Erase the selected part"),
    zoom: N_("Zoom"),
    space: N_("Space"),

    cannotStart: N_(
        "The game cannot start. It needs Chrome 91, Firefox 113, Safari 16.4 or later.",
    ),
    crashed: N_("The game has stopped. Reload the page to go on."),
};
