// For all the project's JavaScript. tests/lint runs it from the root.
import { requireTool } from "./browser.js";

const globals = requireTool("globals");

export default [
    requireTool("@eslint/js").configs.recommended,
    {
        // The tests and the tools run in Node, and hand functions to a page.
        languageOptions: { globals: { ...globals.browser, ...globals.node } },
        rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
    },
    {
        // These are templates, which emscripten expands and runs among its own names.
        ignores: ["plugin/bindings/web/*_library.js"],
    },
];
