// Checks and tests the Python package: npm run test-python [-- PYTEST'S ARGUMENTS]
import { join } from "node:path";
import { targetFolder } from "./lib/build.mjs";
import { executable, run } from "./lib/commands.mjs";
import { installForTests, packageFolder } from "./lib/python.mjs";

const python = installForTests();
const cache = (/** @type {string} */ tool) => join(targetFolder, "python", `${tool}-cache`);
const env = {
  ...process.env,
  MYPY_CACHE_DIR: cache("mypy"),
  RUFF_CACHE_DIR: cache("ruff"),
  PYTHONPYCACHEPREFIX: cache("bytecode"),
  PSR_COMMAND: join(targetFolder, "debug", executable("psr")),
};
/** @param {string[]} args */
const tool = (...args) => run(python, ["-m", ...args], { env });

const pytestArguments = process.argv.slice(2);
if (pytestArguments.length === 0) {
  tool("ruff", "format", "--check");
  tool("ruff", "check");
  tool("mypy", "--strict", join(packageFolder, "python", "psr_playground"));
  tool("mypy.stubtest", "psr_playground._native");
}
tool("pytest", "-o", `cache_dir=${cache("pytest")}`, "-c", "tests/python/pytest.ini", ...pytestArguments);
