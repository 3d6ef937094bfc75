import { findOnPath } from "../../scripts/lib/commands.mjs";

export const firefoxPath = process.env.PSR_FIREFOX ?? ["firefox-esr", "firefox"].map(findOnPath).find(Boolean);
