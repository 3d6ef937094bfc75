import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { targetFolder } from "../../scripts/lib/build.mjs";

const works = (...[command, ...args]) => spawnSync(command, args).status === 0;

/** A Python that has a package, at this version if one is given: the machine's own, or else one under target/. */
export function findPython(name, version?) {
  const folder = join(targetFolder, "numpy");
  const own = join(folder, process.platform === "win32" ? "Scripts" : "bin", "python");
  const check = `import ${name}${version ? `; assert ${name}.__version__ == "${version}"` : ""}`;
  const ready = ["python3", own].find((python) => works(python, "-c", check));
  const install = () => works(own, "-m", "pip", "install", version ? `${name}==${version}` : name);
  return ready ?? (works("python3", "-m", "venv", folder) && install() ? own : undefined);
}
