import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    { ignores: ["build*/"] },
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
    {
        files: ["app/**/*.ts"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            // A level's text must stay text.
            "no-restricted-properties": [
                "error",
                { property: "innerHTML" },
                { property: "outerHTML" },
                { property: "insertAdjacentHTML" },
            ],
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            "@typescript-eslint/no-confusing-void-expression": [
                "error",
                { ignoreArrowShorthand: true },
            ],
        },
    },
    { files: ["data/*.js"], languageOptions: { globals: globals.node } },
    {
        // Tests run in Node, and pass functions to the page.
        files: ["tests/**/*.js"],
        languageOptions: {
            globals: { ...globals.node, ...globals.browser, dejeweled: "readonly" },
        },
    },
);
