// Lints what runs before each script. Run it from runtime/script, since ESLint reads nothing above its folder.
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig({ files: ["*.js"], extends: [tseslint.configs.strict], rules: { "@typescript-eslint/no-dynamic-delete": "off" } });
