import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The checks too, since they hand functions to the page.
  { languageOptions: { globals: globals.browser } },
  { files: ["checks/**"], languageOptions: { globals: globals.node } },
];
