import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist/", "**/target/", "site/"] },
  js.configs.recommended,
  {
    // tsc checks which globals the source may use, and tests run code on both sides.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["www/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            { regex: "host-shim/", message: "The page uses only the package's entry points." },
          ],
        },
      ],
    },
  },
];
