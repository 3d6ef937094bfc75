// A worker that can also run the user's code.
import { setHost } from "../../../wasm/psr_wasm";
import { serve } from "../serve";
import { Host } from "./Host";

let host: Host | undefined;

serve({
  start([interpreter]) {
    if (!interpreter) throw new Error("The worker was given no interpreter.");
    host = new Host(interpreter, (notice) => self.postMessage(notice));
    setHost(host);
  },
  // A fit uses up the spare interpreter, so a trial makes one move for each call.
  async prepare(method, args) {
    await host?.makeSpare();
    if (method === "advance") return ["step", [1]];
    return [method, method === "step" ? [Math.min(1, Number(args[0]))] : args];
  },
});
