import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  { files: ["browser/**"], languageOptions: { globals: globals.node } },
  {
    files: ["web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "File names and a solution's output must stay text.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportExpression",
          message: "The modules are joined into one, so import plain names.",
        },
      ],
    },
  },
];
