import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { targetFolder } from "./build.mjs";
import { attempt, executable, isWindows, outputOf, root, run, stop, whenChanged } from "./commands.mjs";

export const packageFolder = join(root, "crate", "python");

/**
 * Makes a virtual environment unless it is there, and gives its Python.
 * @param {string} folder
 */
export function virtualEnvironment(folder) {
  const python = join(folder, isWindows ? "Scripts" : "bin", executable("python"));
  if (outputOf(python, ["-m", "pip", "--version"])) return python;
  if (attempt(isWindows ? "python" : "python3", ["-m", "venv", "--clear", folder])) return python;
  return stop("Install Python 3.11 or later, with its venv module: https://www.python.org");
}

/**
 * The Python of an environment under target/ that has these packages.
 * @param {string} name
 * @param {string[]} requirements
 */
export function pythonWith(name, requirements) {
  const folder = join(targetFolder, "python", name);
  const python = virtualEnvironment(folder);
  whenChanged(requirements.join("\n"), join(folder, ".installed-from"), () =>
    run(python, ["-m", "pip", "install", "--quiet", "--no-compile", ...requirements]),
  );
  return python;
}

/** What the tests need, by the list in tests/python. */
export const testRequirements = () =>
  readFileSync(join(root, "tests", "python", "requirements.txt"), "utf8")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"));

export const testPython = () => pythonWith("tests", testRequirements());

/** Puts the package, as the everyday build has it, into the tests' environment, and gives that Python. */
export function installForTests() {
  // These targets give the crates the features that `cargo test --workspace` does, so none is compiled twice.
  run("cargo", ["build", "--workspace", "--lib", "--bin=psr", "--examples"]);
  const python = testPython();
  const packages = outputOf(python, ["-c", "import sysconfig; print(sysconfig.get_path('platlib'))"]);
  const installed = join(packages ?? stop("Python did not say where its packages are."), "psr_playground");
  const library = ["libpsr_python.so", "libpsr_python.dylib", "psr_python.dll"]
    .map((name) => join(targetFolder, "debug", name))
    .find(existsSync);
  rmSync(installed, { recursive: true, force: true });
  cpSync(join(packageFolder, "python", "psr_playground"), installed, { recursive: true });
  cpSync(library ?? stop("Cargo built no Python module."), join(installed, isWindows ? "_native.pyd" : "_native.so"));
  return python;
}

/**
 * Builds the wheel as a user's pip would, and gives its path.
 * @param {string} folder It is emptied first.
 */
export function buildWheel(folder) {
  rmSync(folder, { recursive: true, force: true });
  run(testPython(), ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, packageFolder]);
  return join(folder, readdirSync(folder)[0] ?? stop("pip built no wheel."));
}
