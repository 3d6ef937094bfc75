import { ask } from "../../engine/pool";

/** The `.POMDP` text of a world that a link carries. For a built world that is only its design, so the tables are added. */
export async function linkedWorld(packed: string): Promise<{ text: string; isBuilt: boolean }> {
  // A damaged world still has a text, which can be mended.
  const world = await ask("unpackWorld", packed).catch(() => null);
  return { text: await (world ? ask("designFile", world.design) : ask("unpack", packed)), isBuilt: world !== null };
}
