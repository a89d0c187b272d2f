// Lints the map's page. Run it from generators/mapview, since ESLint reads nothing above its folder.
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig({
  files: ["page/*.js"],
  extends: [tseslint.configs.recommendedTypeChecked],
  languageOptions: { sourceType: "script", parserOptions: { project: "page/tsconfig.json", tsconfigRootDir: process.cwd() } },
  rules: {
    // The files share one scope, so another may use or assign a top-level name.
    "@typescript-eslint/no-unused-vars": ["error", { vars: "local" }],
    "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
  },
});
